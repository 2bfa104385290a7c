"""Run inside release 2.0's checkout: a group's season, and then what Ben scores while Ann has already upgraded."""

import json
import sqlite3
import sys
from contextlib import closing
from pathlib import Path

from scorekeeper.sheets.files import read_file
from scorekeeper.sheets.reading import Options
from scorekeeper.table import commands as do
from tests.support.group import Town

folder, town = Path(sys.argv[1]), Town()
ann, ben = town.group(2)
A, B, THREE = (1, 2, 13), (13, 1, 2), ("Ann", "Ben", "Cy")
ids = {name: ann.start(THREE, target=20).play(A, A).match_id for name in ("corrected", "noted", "played on")}
ann.send(do.PlayOn(30))
ann.play(A).start(("Ann", "Ben", "Cyril"), target=10).play(B)
ann.run(ann.club.people.merge(ann.key, ann.player("Cyril"), ann.player("Cy")))
ann.run(
    ann.club.transfer.take_in(ann.key, read_file(b"Date,Ann,Ben,Cy\n2024-03-01,9,101,5\n", Options(totals="final")))
)
ids["in play"] = ann.start(THREE).play(A).match_id
town.wait()
ben.signal(False)
for phone in (ann, ben):  # That release took these for one Eli.
    phone.start(("Ann", "Ben", "Eli"), target=10).play(A if phone is ann else B)
ben.signal(True)
town.wait(60)

ann.shut()
ben.ask(ids["corrected"], do.ChangeEntry(0, {"points": (2, 1, 13)}), confirmed=True)
ben.take_over(ids["in play"]).play(B)
ben.start(THREE, target=10).play(B)
town.wait(60)
for name, phone in (("ann", ann), ("ben", ben)):
    for part, db in (("own", phone.disk.own), ("group", phone.disk.groups[phone.link.group])):
        (folder / name / part).mkdir(parents=True)
        with closing(sqlite3.connect(folder / name / part / "scores.sqlite3")) as copy:
            db.connection.backup(copy)
print(json.dumps({"group": ann.link.group, "ids": ids}))
town.close()
