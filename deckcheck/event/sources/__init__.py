"""From files to entries, and from entries to lists and messages. Nothing here knows whose they are."""
