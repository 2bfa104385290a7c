import io

from PIL import Image

from tests.support.seed import goat


def test_names_in_any_script_are_drawn_and_a_character_with_no_font_stops_asking(seated):
    # Names of equal length would be the same row of boxes if their fonts were missing.
    pairs = [("山田", "川口"), ("محمد", "سلمى"), ("🐐", "🦊")]
    phone = seated(
        goat(players=[name for pair in pairs for name in pair]), goat(players=["𓀀ᚠ", "x" * 40, "ܐܒ\U000e0100"])
    )

    def drawn(name):
        box = phone.said(f"{name}, total").bounding_box()
        picture = Image.open(
            io.BytesIO(phone.page.screenshot(clip=box | {"height": box["height"] / 2, "y": box["y"] + 3}))
        )
        return picture.tobytes()

    phone.tap("Enter for 🦊")
    for _ in range(20):
        phone.page.wait_for_timeout(500)
        if all(drawn(one) != drawn(other) for one, other in pairs):
            break
    else:
        raise AssertionError("some names are drawn as boxes")
    phone.go("/table/2")
    phone.sees("x" * 40 + ", total 0")
    phone.page.wait_for_timeout(1500)
    asked = len(phone.requests)
    phone.page.wait_for_timeout(1500)
    assert len(phone.requests) == asked
