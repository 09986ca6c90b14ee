"""Checking the replies in past transcripts."""
