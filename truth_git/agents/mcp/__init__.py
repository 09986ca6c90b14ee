"""The MCP server. Its SDK takes a second to import, so no hook comes here."""
