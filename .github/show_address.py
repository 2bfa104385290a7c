"""Show a published site's address and QR code, in a workflow's summary and in its log."""

import os
import sys

from scorekeeper.hosts.server.terminal import qr_lines

(address,) = sys.argv[1:]
summary = f"""## The site is published

Scan this with each phone, or open <{address}>.

![The QR code of {address}]({address}qr.svg)
"""
with open(os.environ["GITHUB_STEP_SUMMARY"], "a", encoding="utf-8") as file:
    file.write(summary)
print(address, *qr_lines(address, has_blocks=False), sep="\n")
