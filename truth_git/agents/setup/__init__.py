"""Adding our hooks and MCP server to an agent's own settings, and taking them out again."""
