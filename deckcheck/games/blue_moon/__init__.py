"""Blue Moon by printed values and icons: a turn's `plays`, a `fight` of a few turns, and the `pilot` that measures."""
