"""Joining the *parts* of a match of release 1.0 or 1.1, in which each line-up was a match of its own.

A part opened with the totals brought over, and had only the games that were left of a series.
"""

from collections.abc import Sequence

from scorekeeper.store.migrations import old_rules
from scorekeeper.store.migrations.old_rules import Entry, Rules, State, count_rounds, score

BROUGHT_OVER = "Carried over"
"""The note on those totals."""
SPARE_LINES = 100_000


def brought_over(part: State) -> Entry | None:
    first: Entry = part["entries"][0] if part["entries"] else {}
    return first if first.get("note") == BROUGHT_OVER else None


def rounds_in(parts: Sequence[State]) -> int:
    return sum(count_rounds(part["entries"]) for part in parts)


def totals_of(part: State) -> list[int]:
    scores = [score(entry, part["rules"]) for entry in part["entries"]]
    return [sum(points[seat] for points in scores) for seat in range(len(part["everyone"]))]


def games_left(rules: Rules, played: int) -> Rules:
    return rules | {"games": max(1, rules["games"] - played)} if rules.get("games") else rules


def joined(parts: Sequence[State], *, is_carried_on: bool = False) -> State:
    """One match, with the same totals, winners and dealers.

    One that `is_carried_on`, by a part that is lost, had no result, and is left in play.
    """
    first, last = parts[0], parts[-1]
    whole = last | {"ending": last["ending"] if last["ending"] in ("stopped", "abandoned") else None}
    if len(parts) > 1 or brought_over(first) or is_carried_on:
        rules = games_left(last["rules"], -rounds_in(parts[:-1])) | {"first_dealer": first["rules"]["first_dealer"]}
        everyone = list(dict.fromkeys(player for part in parts for player in part["everyone"]))
        entries = _joined_entries(parts, everyone, rules)
        if is_carried_on:
            entries.append({"lineup": [everyone.index(player) for player in last["everyone"]]})
        opening = list(range(len(first["everyone"])))
        whole |= {"rules": rules, "everyone": everyone, "entries": entries, "opening": opening}
        whole["started_at"] = first["started_at"]
    dealer = (last["rules"]["first_dealer"] + rounds_in([last])) % len(last["everyone"])
    return whole | {"dealer": None if old_rules.dealers(whole)[-1] == dealer else dealer}


def _joined_entries(parts: Sequence[State], everyone: list[str], rules: Rules) -> list[Entry]:
    entries: list[Entry] = []
    left_on: dict[str, int] = {}
    for number, part in enumerate(parts):
        players = part["everyone"]
        opening = brought_over(part)
        if number or opening:
            entries.append({"lineup": [everyone.index(player) for player in players]})
            totals = opening["adjust"] if opening else [0] * len(players)
            more = [total - left_on.get(player, 0) for player, total in zip(players, totals, strict=True)]
            if any(more):
                entries.append(
                    {"adjust": more, "note": "", "line": opening["line"] if opening else SPARE_LINES + number}
                )
        scored = part["entries"][1:] if opening else part["entries"]
        entries += [_as_scored(entry, part["rules"], rules) for entry in scored]
        left_on |= zip(players, totals_of(part), strict=True)
    return entries


def _as_scored(entry: Entry, rules_then: Rules, rules: Rules) -> Entry:
    """In release 1.0 each part had rules of its own, so a round keeps its points where the last part's differ."""
    points = score(entry, rules_then)
    if old_rules.is_possible(entry, rules) and score(entry, rules) == points:
        return entry
    marks: Entry = {key: entry[key] for key in ("line", "dealer", "at", "tiebreak") if key in entry}
    return {"points": points, "cards": {key: value for key, value in entry.items() if key not in marks}, **marks}


def carried_forward(before: Sequence[State], after: Sequence[State]) -> list[State]:
    """The parts after a change to some of them, with the difference carried into the later ones' opening totals."""
    parts: list[State] = []
    for at, part in enumerate(after):
        opening = brought_over(part)
        if at and opening and opening == brought_over(before[at]):
            old, new = _last_totals(before[:at]), _last_totals(parts)
            totals = list(opening["adjust"])
            for seat, player in enumerate(part["everyone"]):
                # Someone who came back may have been given a total that owes nothing to the one they left on.
                if player in before[at - 1]["everyone"] or old.get(player) == totals[seat]:
                    totals[seat] += new[player] - old[player]
            part = part | {"entries": [opening | {"adjust": totals}, *part["entries"][1:]]}
        parts.append(part | {"rules": games_left(part["rules"], rounds_in(parts) - rounds_in(before[:at]))})
    return parts


def _last_totals(parts: Sequence[State]) -> dict[str, int]:
    return {player: total for part in parts for player, total in zip(part["everyone"], totals_of(part), strict=True)}
