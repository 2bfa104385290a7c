"""House rules that a table has saved under a name of its own."""

from dataclasses import dataclass, field
from typing import Annotated, Any

from pydantic import Field

from scorekeeper.games import game_named
from scorekeeper.games.game import AnyGame, Rules
from scorekeeper.games.models import Frozen, Mark, parse
from scorekeeper.games.names import clean_name, name_key


@dataclass(frozen=True)
class NamedRules:
    game: AnyGame
    name: str
    rules: Rules
    deleted: bool = False
    """Deleted rules are kept, so that the deletion can reach a group's other phones."""
    changes: tuple[dict[str, Any], ...] = field(default=(), compare=False)
    """What imports have done to them, as `match/changes.py` writes it."""

    @property
    def key(self) -> tuple[str, str]:
        return self.game.id, name_key(self.name)

    def written(self) -> dict[str, Any]:
        rules = self.rules.model_dump(mode="json", exclude_none=True, exclude={"first_dealer"})
        written: dict[str, Any] = {"game": self.game.id, "name": self.name, "rules": rules}
        if self.deleted:
            written["deleted"] = True
        if self.changes:
            written["changes"] = list(self.changes)
        return written


class _Written(Frozen):
    game: Annotated[str, Field(strict=True)]
    name: Annotated[str, Field(strict=True)]
    rules: dict[str, Any]
    deleted: Mark = False
    changes: tuple[dict[str, Any], ...] = ()


def read_named(data: object) -> NamedRules:
    """The inverse of `written`, which refuses what makes no sense."""
    record = parse(_Written, data)
    game = game_named(record.game)
    rules = parse(game.rules_type, record.rules | {"first_dealer": 0})
    game.check_rules(rules, game.players[0])
    return NamedRules(game.under(rules), clean_name(record.name), rules, record.deleted, record.changes)
