"""Pages and tables that are written to files: the registration sheet and an event's report."""
