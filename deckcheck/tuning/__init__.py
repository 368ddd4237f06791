"""The search for the swaps that best serve a deck's goals."""
