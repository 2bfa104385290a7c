"""The games' rules as releases 1.0 to 2.0 had them, over plain dictionaries, as far as converting their logs needs.

A *state* is a match at one moment. It has `game`, `everyone` (ids), `rules`, `opening`, `entries` (by seat), `ending`,
`deleted`, `note`, `dealer`, `started_at`, `played_at` and `order`.
"""

from typing import Any

State = dict[str, Any]
Entry = dict[str, Any]
Rules = dict[str, Any]
HEARTS = 13


def kind_of(entry: Entry) -> str:
    if "lineup" in entry:
        return "lineup"
    return "adjustment" if "adjust" in entry else "round"


def count_rounds(entries: list[Entry]) -> int:
    return [kind_of(entry) for entry in entries].count("round")


def figures(entry: Entry) -> Entry:
    return {key: value for key, value in entry.items() if key not in ("line", "dealer", "at")}


def seatings(state: State) -> list[list[int]]:
    """Who is at the table before each entry, and after the last."""
    found = [state["opening"] or list(range(len(state["everyone"])))]
    for entry in state["entries"]:
        found.append(entry.get("lineup", found[-1]))
    return found


def dealers(state: State) -> list[int]:
    """Whose deal it is at each entry, and after the last."""
    found = []
    seat = state["rules"].get("first_dealer", 0)
    for entry, seating in zip(state["entries"], seatings(state), strict=False):
        seat = entry.get("dealer", seat)
        found.append(seat)
        if kind_of(entry) == "round":
            seat = (seat + 1) % len(seating)
        elif "lineup" in entry:
            stayed = [place for place in [*seating[seat:], *seating[:seat]] if place in entry["lineup"]]
            seat = entry["lineup"].index(stayed[0]) if stayed else 0
    return [*found, seat]


def score(entry: Entry, rules: Rules) -> list[int]:
    if "lineup" in entry:
        return [0] * len(entry["lineup"])
    if "mountains" in entry:
        heights = [sum(int(mountain[1]) for mountain in held) for held in entry["mountains"]]
        return [height - lost for height, lost in zip(heights, entry["penalties"], strict=True)]
    if "hearts" in entry:
        return _score_hearts(entry, rules)
    return list(entry["points"] if "points" in entry else entry["adjust"])


def _singles(entry: Entry, rules: Rules) -> list[tuple[int, int | None]]:
    """The points and the taker of each single card that scores."""
    worths = {"queen": rules.get("queen", 13), "jack": rules["jack"], **rules.get("extras", {})}
    takers = entry | entry.get("extras", {})
    return [(points, takers.get(card)) for card, points in worths.items() if points]


def _shooter(entry: Entry, rules: Rules) -> int | None:
    if rules["moon"] == "off" or HEARTS not in entry["hearts"]:
        return None
    seat: int = entry["hearts"].index(HEARTS)
    return seat if all(taker == seat for points, taker in _singles(entry, rules) if points > 0) else None


def _score_hearts(entry: Entry, rules: Rules) -> list[int]:
    scores = list(entry["hearts"])
    singles = _singles(entry, rules)
    shooter = _shooter(entry, rules)
    moon = entry.get("moon") if rules["moon"] == "choice" else rules["moon"]
    if moon and shooter is not None:
        worth = HEARTS + sum(points for points, _ in singles if points > 0)
        if rules.get("sun") and entry.get("sun") and all(taker in (shooter, None) for _, taker in singles):
            worth *= 2
        scores = [worth if moon == "add" else 0] * len(scores)
        scores[shooter] = 0 if moon == "add" else -worth
        singles = [(points, taker) for points, taker in singles if points < 0]
    for points, taker in singles:
        if taker is not None:
            scores[taker] += points
    return scores


def is_possible(entry: Entry, rules: Rules) -> bool:
    """Whether a round of release 1.x has all that these rules need, and could have happened under them."""
    if "hearts" not in entry:
        return True
    if rules["jack"] and "jack" not in entry:
        return False
    if rules["moon"] == "choice" and _shooter(entry, rules) is not None and not entry.get("moon"):
        return False
    set_aside = 52 % len(entry["hearts"]) if rules["leftovers"] == "hidden" else 0
    missing = HEARTS - sum(entry["hearts"]) + [taker for _, taker in _singles(entry, rules)].count(None)
    return bool(missing <= set_aside)


def length_key(state: State) -> str:
    return "games" if state["game"] == "goat-n-goat" else "rounds"


def is_over(state: State) -> bool:
    rules = state["rules"]
    target = rules.get("target")
    length = rules.get(length_key(state))
    if state["game"] == "goat-n-goat" and not target:
        length = length or 1
    if state["ending"] or (length and count_rounds(state["entries"]) >= length):
        return True
    totals = [0] * len(state["everyone"])
    has_reached = False
    for entry, seating in zip(state["entries"], seatings(state)[1:], strict=True):
        for place, points in zip(seating, score(entry, rules), strict=True):
            totals[place] += points
            if kind_of(entry) == "round" and totals[place] == target and rules.get("exactly", "off") != "off":
                totals[place] = totals[place] // 2 if rules["exactly"] == "half" else 0
        if "lineup" in entry:
            has_reached = False
        elif kind_of(entry) == "round" and target:
            has_reached |= max(totals[place] for place in seating) >= target
    return has_reached
