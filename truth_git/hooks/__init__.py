"""Entry points for hooks: one module a hook, holding `run(args) -> int`."""
