"""The screen of `playtest`: the `app` takes keys and clicks, its `controls` act, and the `screen` is drawn."""
