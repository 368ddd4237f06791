"""Whose each list and message is, which list counts, and what the judge must be asked."""
