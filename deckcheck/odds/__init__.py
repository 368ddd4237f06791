"""Opening hands: exact odds, simulation and deck statistics."""
