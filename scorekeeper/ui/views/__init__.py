"""Plain parts that several screens share. They take values and callbacks, and know no device."""
