"""From a list or a folder to verdicts, and their wording."""
