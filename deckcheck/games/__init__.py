"""All that plays a game by its name. `pilots` lists the pilot of each."""
