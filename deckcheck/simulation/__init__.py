"""Dealing hands and simulating games, for any game.

`conditions` are estimated on many deals at once, from the `dealer`. A `pilot` plays one game at a time with the random
numbers of `rng`, and can `log` it; `runs` plays many, on every core. Both give `estimates`.
"""
