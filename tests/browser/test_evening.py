import csv
from collections import Counter

from PIL import Image

from tests.browser.group_journey import download
from tests.support import clocked
from tests.support.screen import FOUR
from tests.support.seed import goat, seed
from tests.support.server import Server


def score(queen, jack, *hearts):
    counts = [*hearts, 13 - sum(hearts)]
    return {name: count + 13 * (name == queen) - 10 * (name == jack) for name, count in zip(FOUR, counts, strict=True)}


def test_three_matches_across_midnight_agree_with_a_count_of_our_own(device, tmp_path):
    """In Auckland, against a server that keeps UTC. Each match is one round, to 10."""
    last_week = {"started_at": "2026-06-06T20:00:00+12:00", "played_at": "2026-06-06T21:00:00+12:00"}
    seed(tmp_path / "data", [goat((0, 13, 13, -10), target=10) | last_week])
    rounds = {
        "06-13T22:30": ("Ann", "Cy", 4, 6, 3),
        "06-13T23:50": ("Di", "Di", 0, 0, 4),
        "06-14T00:40": ("Ben", "Di", 2, 5, 3),
    }
    (tmp_path / "clock").write_text("2026-06-13T22:00:00+12:00")
    server = Server(tmp_path / "data", command=clocked.COMMAND)
    try:
        phone, again = device(server.link, timezone_id="Pacific/Auckland"), "Play again"
        for time, cards in rounds.items():
            (tmp_path / "clock").write_text(f"2026-{time}:00+12:00")
            phone.tap(again)
            phone.sees("Goat to 10", "Round 1")
            phone.play(*cards)
            phone.sees("Wins tonight")
            again = "Rematch"
        phone.tap("Score sheet", "Round 1", "Jack of diamonds to Cy", "Save change", "Change the result", "Back")

        played = [score(*cards) for cards in (*list(rounds.values())[:2], ("Ben", "Cy", 2, 5, 3))]
        wins = Counter(name for totals in played for name in FOUR if totals[name] == min(totals.values()))
        places = {
            name: sum(1 + sum(t < totals[name] for t in totals.values()) for totals in played) / 3 for name in FOUR
        }
        assert wins.total() == 4  # One was shared.
        tally = [f"{name}, {wins[name]} win{'s' * (wins[name] != 1)} tonight" for name in FOUR]
        phone.sees("Wins tonight: Cy 2, ")
        phone.tap("Menu", "Home")
        phone.sees("3 matches", *tally)
        phone.tap("League", "Tonight")
        phone.sees(
            *(f"{n}, played 3, won {wins[n]}, win rate {wins[n] / 3:.0%}, average finish {places[n]:.1f}" for n in FOUR)
        )
        phone.tap("This year")
        phone.sees(f"Di, played 4, won {wins['Di'] + 1}")
        phone.tap("Share the league")
        with download(phone, "Download as CSV", tmp_path / "league.csv").open(encoding="utf-8-sig") as file:
            table = {row["player"]: row for row in csv.DictReader(file)}
        phone.sees(*(f"rating {int(table[name]['rating']):,}, provisional" for name in FOUR))
        assert (table["Di"]["played"], table["Di"]["won"]) == ("4", str(wins["Di"] + 1))
        assert Image.open(download(phone, "Download picture", tmp_path / "league.png")).height > 600
        phone.tap("Back", "Back", "Share the evening")
        results = (", ".join(f"{name} {totals[name]}" for name in sorted(FOUR, key=totals.get)) for totals in played)
        phone.sees("The evening of 13 Jun 2026", *tally, *results, "00:40")
        with phone.page.expect_download() as named:
            picture = Image.open(download(phone, "Download picture", tmp_path / "evening.png"))
        assert named.value.suggested_filename == "evening-2026-06-13.png"
        assert picture.width > 900 and picture.height > picture.width  # Tall enough for the tally and all three.
    finally:
        server.kill()
    assert server.errors == ""
