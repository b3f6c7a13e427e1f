"""Holds the source of the port against that of the original."""
