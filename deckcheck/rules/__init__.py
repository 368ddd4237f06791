"""Formats, the kinds of rule, and the verdict."""
