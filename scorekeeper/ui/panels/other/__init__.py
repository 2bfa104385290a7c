"""Any other game on screen: its rules, its guide and its words."""

from collections.abc import Mapping, Sequence

import flet as ft

from scorekeeper.games.game import MOST_TARGET
from scorekeeper.games.other import OtherRules, ScoresDraft
from scorekeeper.i18n.figures import dotted, plain
from scorekeeper.i18n.locale import _, n_, np_, p_
from scorekeeper.match.draft import Edit
from scorekeeper.ui import theme
from scorekeeper.ui.display import Size
from scorekeeper.ui.panels.entering import Cursor, Entering, EntryController
from scorekeeper.ui.panels.other.entry import PointsEntry
from scorekeeper.ui.panels.panel import Option, Panel, length_option
from scorekeeper.ui.widgets.basics import apart, squeezed


def _ways() -> dict[str, str]:
    return {"highest": _("Highest wins"), "lowest": _("Lowest wins")}


class OtherPanel(Panel):
    art = "tally"
    usual_seats = 4
    has_cards = False

    def blurb(self) -> str:
        return p_("other", "Any game that is scored in points.")

    def options(self) -> Sequence[Option]:
        targets = {None: p_("other", "When we say"), 100: "100", 500: "500"}
        return [
            Option("name", p_("other", "Name of the game"), {}, kind="name"),
            Option("wins", p_("other", "Who wins"), _ways()),
            Option(
                "target", p_("other", "It ends at"), targets, _("Other target"), range(1, MOST_TARGET + 1), "rounds"
            ),
            length_option(),
        ]

    def summary(self, rules: OtherRules) -> str:
        end = _("To {target}", target=rules.target) if rules.target else p_("other", "Until you stop")
        return dotted(n_("{count} round", "{count} rounds", rules.rounds) if rules.rounds else end, _ways()[rules.wins])

    def how_to_deal(self, rules: OtherRules, seats: int) -> str:
        return ""

    def guide(self, rules: OtherRules, seats: int) -> Sequence[tuple[str, str]]:
        end = p_("other", "The match goes on until the table stops it, with Finish match.")
        if rules.target:
            end = p_("other", "The match ends once a round leaves anyone on {target} or more.", target=rules.target)
        elif rules.rounds:
            end = np_("other", "The match is {count} round long.", "The match is {count} rounds long.", rules.rounds)
        is_high = rules.wins == "highest"
        wins = p_("other", "The highest total wins.") if is_high else p_("other", "The lowest total wins.")
        entering = p_(
            "other",
            "Type the highlighted player’s points, then tap the arrow or another player. “Rest 0” gives 0 to"
            " everyone who is left. The app knows none of this game’s rules, so it takes any points.",
        )
        return [(_("The aim"), f"{end}\n{wins}"), (p_("goat", "Entering a round"), entering)]

    def who_begins(self, *, first: bool) -> str:
        return p_("goat", "Who deals first") if first else p_("goat", "Who deals now")

    def begins(self, name: str) -> str:
        return p_("goat", "{name} deals", name=name)

    def badge(self) -> str:
        return p_("goat", "deals")

    def entry(self, now: Entering, controller: EntryController, size: Size) -> ft.Control:
        return PointsEntry(now, controller, size)

    def first_cursor(self, entered: ScoresDraft, rules: OtherRules) -> Cursor:
        return Cursor(seat=entered.points.index(None) if None in entered.points else 0)

    def scoring_key(self, rules: OtherRules, size: float, width: float) -> ft.Control:
        return apart(squeezed(self.summary(rules), size, width, theme.MUTED))

    def pile(self, cards: object, rules: OtherRules, seat: int) -> str:
        return ""

    def legend(self, rules: OtherRules) -> str:
        return ""

    def describe(self, edit: Edit, names: Sequence[str]) -> str:
        if not isinstance(edit.at, int):
            return ""
        old, new = plain(edit.old or 0), plain(edit.new or 0)
        return p_("other", "{name}’s points from {old} to {new}", name=names[edit.at], old=old, new=new)

    def tally_names(self) -> Mapping[str, str]:
        return {}

    def story(self, tallies: Sequence[Mapping[str, int]], names: Sequence[str]) -> str:
        return ""


PANEL = OtherPanel()
