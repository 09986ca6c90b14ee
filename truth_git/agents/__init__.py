"""Doors for coding agents: their hooks, the MCP server, and replay of past transcripts."""
