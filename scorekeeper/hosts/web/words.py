"""The pages' own words, which come from the same catalogues as the screens'.

A script says `_("A message")`, and a page `{{_("A message")}}`.
"""

import re
from collections.abc import Iterable
from html import escape
from pathlib import Path

from scorekeeper.i18n.languages import translator

MESSAGE = re.compile(r'\b_\(\s*"([^"]*)"')
_IN_A_PAGE = re.compile(rf"\{{\{{{MESSAGE.pattern}\)\}}\}}")


def translated(page: Path, language: str) -> str:
    return _IN_A_PAGE.sub(lambda found: escape(translator(language).gettext(found[1])), page.read_text("utf-8"))


def words_of(scripts: Iterable[Path], language: str) -> dict[str, str]:
    """Return what `_` in loading.js needs, to say these scripts' messages."""
    messages = (message for path in scripts for message in MESSAGE.findall(path.read_text("utf-8")))
    return {message: said for message in messages if (said := translator(language).gettext(message)) != message}
