"""Filters, and searching by them."""
