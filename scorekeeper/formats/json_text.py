"""JSON from outside, parsed within limits."""

import json
import re
from typing import Any

from scorekeeper.formats.reading import check_matches
from scorekeeper.refusal import Malformed

DEEPEST = 20
MOST_OBJECTS = 1_000_000
MOST_LISTS = 2_500_000
MOST_ITEMS = 7_000_000
"""About what 50 MB of matches hold. The same bytes spent on less would take gigabytes to parse."""
LONGEST_RUN = 1_000_000
_RUN = re.compile(rf"[\[\]{{}}][^\[\]{{}}]{{{LONGEST_RUN}}}")


def check_bulk(text: str) -> None:
    """The limits that are tested before parsing, since parsing is what would take the time and the memory."""
    if text.startswith("[" * (DEEPEST + 1)):
        raise Malformed("json-too-deep", limit=DEEPEST)
    if text.count("{") > MOST_OBJECTS or text.count("[") > MOST_LISTS or text.count(",") > MOST_ITEMS:
        raise Malformed("json-too-busy", objects=MOST_OBJECTS, lists=MOST_LISTS, items=MOST_ITEMS)
    check_matches(text.count('"game"'))
    if len(text) > LONGEST_RUN and _RUN.search(text):
        raise Malformed("json-long-run", limit=LONGEST_RUN)


def load(text: str) -> Any:
    check_bulk(text)
    try:
        data = json.loads(text, object_pairs_hook=_without_repeats)
    except json.JSONDecodeError as error:
        raise Malformed("json-broken", detail=error.msg, line=error.lineno, column=error.colno) from None
    except RecursionError:
        raise Malformed("json-too-deep", limit=DEEPEST) from None
    except ValueError:
        raise Malformed("json-huge-number") from None
    level = [data] if isinstance(data, list | dict) else []
    for _ in range(DEEPEST):
        inside = (item for box in level for item in (box.values() if isinstance(box, dict) else box))
        level = [item for item in inside if isinstance(item, (list, dict))]
    if level:
        raise Malformed("json-too-deep", limit=DEEPEST)
    return data


def _without_repeats(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    record = dict(pairs)
    if len(record) < len(pairs):
        unseen = set(record)
        for key, _ in pairs:
            if key not in unseen:
                raise Malformed("key-twice", key=key)
            unseen.remove(key)
    return record
