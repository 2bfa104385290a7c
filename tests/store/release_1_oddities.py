"""Run inside release 1.0's checkout: stores the two matches that it scored otherwise than today's rules do."""

import json
import sys
from pathlib import Path

from scorekeeper.store.database import Database
from scorekeeper.table import commands as do
from tests.support.table import Scorer

owner = Scorer.over(Database.in_folder(Path(sys.argv[1])))
told = []


def tell():
    told.append({"table": owner.table, "totals": owner.standings.totals, "winners": owner.standings.winners})


owner.start().play((0, 100, 0, 9)).call_tiebreak()
owner.send(do.Adjust((5, 0, 0, 0), "revoke"))
owner.call_tiebreak(wanted=False)
tell()
owner.start().play((1, 2, 3, 10)).send(do.End("stopped"))
owner.send(do.DeleteEntry(0), confirmed=True)
tell()
owner.close()
print(json.dumps(told))
