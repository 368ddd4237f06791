"""Changing a deck's file in place: `edits` says what is to change, and an editor for the file's type says how."""
