from tests.support.seed import stored

# In Turkish Windows text, with a count of tricks that passes for a player.
SHEET = "Ayşe;Ben;Cy;Stiche\n22;18;9;12\n14;25;20;7\n".encode("cp1254")


def test_a_wrongly_read_sheet_is_put_right_on_the_screen(phone, server, tmp_path):
    (tmp_path / "friday.csv").write_bytes(SHEET)
    phone.go("/data")
    with phone.page.expect_file_chooser() as chooser:
        phone.tap("Choose a file")
    # A file in iCloud is fetched only after the page has its focus back.
    phone.page.evaluate("dispatchEvent(new Event('focus'))")
    phone.page.wait_for_timeout(1600)
    chooser.value.set_files(tmp_path / "friday.csv")
    phone.sees("Row 2: 22, 18, 9, 12", "cannot be a round of Goat")
    phone.tap("Final totals")
    phone.sees("Totals: Ayþe 22, Ben 18, Cy 9, Stiche 12", "If one looks wrong, choose another alphabet")
    phone.tap("Stiche is read as", "Not used", "Goat ’n’ Goat")
    phone.type("Date, as year-month-day", "2024-03-14")
    phone.tap("Turkish")
    phone.sees("Totals: Ayşe 14, Ben 25, Cy 20", "Ben wins · 14 Mar 2024")
    phone.lacks("Stiche 7")
    assert phone.is_whole()
    phone.tap("Import 2 matches")
    phone.sees("Imported 2 matches.")
    assert [(m["game"], m["players"], m["started_at"][:10], m["rounds"]) for m in stored(server.folder)] == [
        ("goat-n-goat", ["Ayşe", "Ben", "Cy"], "2024-03-14", [{"points": points, "final": True, "dealer": 0}])
        for points in ([22, 18, 9], [14, 25, 20])
    ]
