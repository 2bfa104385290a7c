"""What the server prints as it starts."""

import os
import sys
from collections.abc import Sequence

import segno

from scorekeeper.hosts.server.addresses import is_loopback

# Black on white from the fixed part of the palette, so that no terminal's theme can invert the code.
_BLACK, _WHITE = 16, 231
_PLAIN = "\033[0m"


def announce(link: str, other_hosts: Sequence[str]) -> None:
    print(f"Open: {link}", flush=True)
    if is_loopback(link):
        print("That link works on this machine only.")
    else:
        print("Scan this with your phone, and with the tablet.")
        print("Whoever has it can change everything. A match's menu has links that allow less.")
    if sys.platform == "win32":
        os.system("")  # Makes an older console obey colour codes.
    print(*qr_lines(link, has_blocks=(sys.stdout.encoding or "").lower().startswith("utf")), sep="\n")
    if other_hosts:
        print(f"If a phone cannot reach it, start again with --host and one of: {', '.join(other_hosts)}")
    print("Press Ctrl+C to stop.", flush=True)


def qr_lines(link: str, *, has_blocks: bool) -> list[str]:
    rows = [list(row) for row in segno.make(link, micro=False).matrix_iter(border=2)]
    if not has_blocks:
        return ["".join(f"\033[48;5;{_BLACK if dark else _WHITE}m  " for dark in row) + _PLAIN for row in rows]
    rows.append([0] * len(rows))  # There is an odd number of them, and a line holds two.
    pairs = (zip(upper, lower, strict=True) for upper, lower in zip(rows[::2], rows[1::2], strict=True))
    lines = ("".join(" ▀▄█"[top + 2 * bottom] for top, bottom in pair) for pair in pairs)
    return [f"\033[38;5;{_BLACK}m\033[48;5;{_WHITE}m{line}{_PLAIN}" for line in lines]
