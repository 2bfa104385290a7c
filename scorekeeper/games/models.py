"""The frozen base of every model, and reading one from data that people wrote."""

from collections.abc import Mapping
from itertools import islice
from typing import Annotated, Any, TypeVar

from pydantic import BaseModel, ConfigDict, Field, ValidationError

from scorekeeper.refusal import Malformed

Seat = Annotated[int, Field(strict=True, ge=0)]
Mark = Annotated[bool, Field(strict=True)]


class Frozen(BaseModel):
    # Built on first use, which shortens the start in a browser.
    model_config = ConfigDict(frozen=True, extra="forbid", defer_build=True)


M = TypeVar("M", bound=Frozen)

_EXPECTED = {
    "int_type": "not-a-whole-number",
    "bool_type": "not-true-or-false",
    "string_type": "not-text",
    "string_unicode": "not-text",
    "tuple_type": "not-a-list",
    "list_type": "not-a-list",
    "dict_type": "not-an-object",
    "model_type": "not-an-object",
    "greater_than_equal": "too-small",
    "less_than_equal": "too-large",
    "too_long": "too-many",
    "string_too_long": "too-long",
    "literal_error": "not-a-choice",
}


MOST_VALUES = 100
"""More keys than a model has, and more values than a list in a round. Validation keeps an error for each."""


def first_keys(data: Any) -> Any:
    """An object from outside, cut to its first keys, which are enough to find an unknown one."""
    if isinstance(data, dict) and len(data) > MOST_VALUES:
        return dict(islice(data.items(), MOST_VALUES))
    return data


def parse(model: type[M], data: object) -> M:
    """Validate `data`, or refuse its first fault. A fault within a list carries its index as `seat`."""
    try:
        parsed: M = model.__pydantic_validator__.validate_python(first_keys(data))
        return parsed
    except ValidationError as error:
        faults = error.errors(include_url=False)
    # A misspelt key also leaves one missing, and the spelling is the cause.
    fault: Mapping[str, Any] = next((f for f in faults if f["type"] == "extra_forbidden"), faults[0])
    key, *inner = fault["loc"] or ("",)
    if fault["type"] == "extra_forbidden":
        raise Malformed("unknown-key", key=key, known=tuple(model.model_fields))
    if fault["type"] == "missing":
        raise Malformed("missing-key", key=key)
    code = _EXPECTED.get(fault["type"], "bad-value") if key else "not-a-record"
    seat = {"seat": inner[0]} if inner and isinstance(inner[0], int) else {}
    facts = dict(fault.get("ctx", {}))
    if fault["type"] == "literal_error":  # Pydantic lists the choices in English, and as Python spells them.
        facts["expected"] = facts["expected"].replace("True", "true").replace(" or ", ", ").split(", ")
    raise Malformed(code, key=key, value=fault["input"], **seat, **facts)


MOST_SHARED = 10_000
"""Four players can share out the cards of Goat in 8,960 ways."""
LONGEST_SHARED = 300
_shared: dict[tuple[type, str], Any] = {}


def parse_shared(model: type[M], data: object) -> M:
    """As `parse`, but the same data gives the same object. Years of matches repeat their rules and their deals."""
    written = repr(data)  # Unlike the data itself, this tells 1 from true and from 1.0.
    parsed: M | None = _shared.get((model, written))
    if parsed is None:
        parsed = parse(model, data)
        if len(_shared) >= MOST_SHARED:
            _shared.clear()
        if len(written) <= LONGEST_SHARED:
            _shared[model, written] = parsed
    return parsed
