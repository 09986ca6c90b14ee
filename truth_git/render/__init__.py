"""Showing reports. Nothing here knows how verdicts are reached."""
