"""Saved data: one SQLite file. This package holds the only SQL, and docs/data.md its format."""
