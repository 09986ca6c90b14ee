"""Lazy, cached facts about a change. Nothing here knows how messages are worded."""
