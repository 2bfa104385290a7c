"""Counting wins in a row."""

from dataclasses import dataclass


@dataclass(slots=True)
class Streak:
    """One player's wins in a row, over results that are added in the order that they ended."""

    current: int = 0
    longest: int = 0

    def add(self, won: bool) -> None:
        if won:
            self.current += 1
            self.longest = max(self.longest, self.current)
        else:
            self.current = 0
