"""Checking commits that already exist, with their notes."""
