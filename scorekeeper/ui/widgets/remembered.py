"""The base of every value that a device keeps in its own storage."""

from typing import ClassVar

from scorekeeper.games.models import Frozen


class Remembered(Frozen):
    stored_as: ClassVar[str]
    """Its key in the device's storage. A released key never changes, whatever the class is called."""
