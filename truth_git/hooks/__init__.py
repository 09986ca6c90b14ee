"""Entry points for hooks: one module a hook, holding `run(args) -> int`."""

#: `doctor` sets this to a path. A hook that is reached creates that file and does nothing else.
PROBE_VARIABLE = "TRUTH_PROBE"
#: The installed script sets this to the status that should mean "rejected", since a Python that cannot start exits 1.
REJECTED_VARIABLE = "TRUTH_REJECTED_STATUS"
