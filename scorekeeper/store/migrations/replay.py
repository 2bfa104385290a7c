"""A match's past, as its log is replayed: its state, its earlier versions, and what can be undone and redone."""

from typing import Any, NamedTuple

from scorekeeper.store.migrations.old_rules import Entry, State, figures, is_over, kind_of, length_key, score, seatings

Written = dict[str, Any]


class Step(NamedTuple):
    before: State
    after: State
    entered: Written | None
    """The half-entered round that it ended, if it did."""


class Replay:
    def __init__(self, state: State, source: Written | None, earlier: list[Written]) -> None:
        self.state = state
        self.source = source
        self.earlier = earlier
        self.past: list[Step] = []
        self.future: list[Step] = []

    def change(self, state: State, entered: Written | None) -> None:
        self.past.append(Step(self.state, state, entered))
        self.future.clear()
        self._become(state)

    def undo(self) -> None:
        self.future.append(self.past.pop())
        self._become(self.future[-1].before)

    def redo(self) -> None:
        self.past.append(self.future.pop())
        self._become(self.past[-1].after)

    def _become(self, new: State) -> None:
        old, self.state = self.state, new
        if len(old["everyone"]) == len(new["everyone"]) and old["everyone"] != new["everyone"]:
            really = dict(zip(old["everyone"], new["everyone"], strict=True))
            for version in self.earlier:
                version["player_ids"] = [really.get(player, player) for player in version["player_ids"]]
        on_sheet = {entry.get("line"): entry for entry in new["entries"]}
        for index, entry in enumerate(old["entries"]):
            stayed = on_sheet.get(entry.get("line"), {})
            if "lineup" not in entry and stayed is not entry and figures(stayed) != figures(entry):
                self._keep(old, index)

    def _keep(self, old: State, index: int) -> None:
        entry = old["entries"][index]
        same_line = (version["entry"] for version in self.earlier if version["entry"].get("line") == entry["line"])
        if figures(entry) not in map(figures, same_line):
            kinds = [kind_of(other) for other in old["entries"][: index + 1]]
            version = {
                "entry": entry,
                "player_ids": [old["everyone"][place] for place in seatings(old)[index]],
                "points": score(entry, old["rules"]),
                "index": index,
                "number": kinds.count(kinds[-1]),
            }
            self.earlier.append(version)

    def agreed(self, steps: int) -> Written | None:
        """The target or length that the table had agreed on before playing on, as it was after so many steps."""
        agreed = None
        for before, after, _ in reversed([*self.past, *reversed(self.future)][:steps]):
            was, now = before["rules"], after["rules"]
            keys = {key for key in was.keys() | now.keys() if was.get(key) != now.get(key)} - {"first_dealer"}
            if not keys:
                continue
            if len(keys) > 1 or not keys <= {"target", length_key(before)} or not is_over(before) or is_over(after):
                break
            agreed = {key: was.get(key) for key in keys}
        return agreed


def document_of(state: State, **more: Any) -> Written:
    """A state as database version 4 stores it. Its `status` says only whether it was ended early."""
    all_seatings = seatings(state)
    rounds = state["entries"]
    if state["opening"]:
        count = len(state["everyone"])
        by_place = [_by_place(entry, seating, count) for entry, seating in zip(rounds, all_seatings, strict=False)]
        rounds = [{"lineup": state["opening"]}, *by_place]
    document = {
        **{key: state[key] for key in ("game", "rules", "started_at", "played_at", "note", "deleted", "order")},
        "player_ids": state["everyone"],
        "status": state["ending"],
        "dealer": None if state["dealer"] is None else all_seatings[-1][state["dealer"]],
        "rounds": rounds,
        **more,
    }
    return {key: value for key, value in document.items() if value is not None}


def _by_place(entry: Entry, seating: list[int], count: int) -> Entry:
    moved = dict(entry)
    for key, value in entry.items():
        if key in ("dealer", "queen", "jack") and value is not None:
            moved[key] = seating[value]
        elif key == "extras":
            moved[key] = {card: None if seat is None else seating[seat] for card, seat in value.items()}
        elif key == "cards":
            moved[key] = _by_place(value, seating, count)
        elif isinstance(value, list) and key != "lineup":
            moved[key] = [value[seating.index(place)] if place in seating else None for place in range(count)]
    return moved
