"""Dealing hands, and simulating games played alone.

`simulation` estimates conditions on many deals at once, from the `dealer`. A game's `pilot` plays one game at a time
on its `luck`, and can `log` it; `runs` plays many, on every core. Both give `estimates`.
"""
