"""Games and cards on disk: the shipped ones, the installed lists, and the user's own."""
