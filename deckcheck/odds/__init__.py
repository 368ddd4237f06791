"""Exact figures: conditions, goals, battles and statistics."""
