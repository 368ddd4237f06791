"""From a user's question about a deck to an answer with its assumptions."""
