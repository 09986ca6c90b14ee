"""Holding a project's user docs to its code."""
