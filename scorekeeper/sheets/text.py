"""From a file's bytes to its text."""

from scorekeeper.refusal import Malformed

_WIDE = ["utf_16", "utf_16_le", "utf_16_be", "utf_32"]
_NARROW = ["utf_8", "cp1252", "cp1251", "cp932"]


class EncodingWanted(Malformed):
    """Naming another encoding may help."""


def decode(data: bytes, encoding: str | None = None) -> tuple[str, str]:
    """The text, and its encoding."""
    encoding = encoding or _detected(data)
    try:
        text = data.decode(encoding)
    except LookupError:
        raise EncodingWanted("encoding-unknown", value=encoding) from None
    except ValueError:
        raise EncodingWanted("encoding-wrong", value=encoding) from None
    if "\0" in text:
        raise EncodingWanted("not-a-text-file")
    return text.lstrip("\ufeff").rstrip("\x1a"), encoding


def _detected(data: bytes) -> str:
    from charset_normalizer import from_bytes

    # A sheet is not prose, so no reading is too messy, and valid UTF-8 wins whatever language it resembles.
    is_wide = b"\0" in data
    found = from_bytes(data, cp_isolation=_WIDE if is_wide else _NARROW, threshold=100, preemptive_behaviour=False)
    if not found:
        raise Malformed("not-a-text-file") if is_wide else EncodingWanted("encoding-unclear")
    return min(found, key=lambda match: match.encoding != "utf_8").encoding.replace("_", "-")
