"""Formats and the kinds of rule: from a deck and a format to violations."""
