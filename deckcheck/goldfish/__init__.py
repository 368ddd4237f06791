"""Dealing hands, and simulating games played alone."""
