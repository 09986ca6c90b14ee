"""The list of commands in `git truth -h`. It is written here so that showing it imports none of them."""

PLUMBING = "Upkeep and plumbing"
GROUPS = {
    "Everyday": {
        "log": "Check past commits",
        "install": "Switch the hooks on, for git and for coding agents",
        "run": 'Run the tests, and keep a receipt that backs "tests pass"',
        "check": "Try a message against what is staged",
        "show": "Show every verdict on one commit",
        "explain": "Describe a rule, or how a message was weighed",
        "config": "List or change the settings",
        "doctor": "Find out why a hook does not fire",
    },
    "For a team": {
        "stats": "Count the commits that were stopped, and what became of them",
        "report": "Write a report as Markdown or HTML",
        "override": "Waive a commit, on the record",
        "push": "Share receipts",
        "fetch": "Get the receipts that others shared",
        "sync": "Copy the ledger to the team's database",
    },
    "Beyond commit messages": {
        "audit": "Check the README and docs against the code",
        "replay": "Check what a coding agent said in past sessions",
        "find": "Show where a name is defined, used and documented",
    },
    PLUMBING: {
        "uninstall": "Remove the hooks",
        "completion": "Print the script for shell completion",
        "receipts": "List receipts, and whether each still fits",
        "record": "Keep a receipt for a command that already ran",
        "ledger": "List the newest entries on record",
        "verify": "Check the ledger's hash chain and signatures",
        "forget": "Erase the text of one entry",
        "index": "Build the index that find reads",
        "eval": "Run files of test cases against the rules",
        "hook": "Run a hook, as git or an agent does",
        "mcp": "Serve the checks to a coding agent",
    },
}
