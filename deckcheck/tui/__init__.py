"""The two full screens: the deck `builder` and the `playtest`."""
