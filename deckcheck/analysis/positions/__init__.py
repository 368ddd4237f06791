"""Cipher positions as TOML files."""
