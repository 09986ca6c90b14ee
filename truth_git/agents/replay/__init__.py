"""Checking the replies in past transcripts of Claude Code."""
