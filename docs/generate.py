"""Write the files that come from the code: python docs/generate.py [--check]"""

import ast
import re
import sys
from pathlib import Path

import click

import truth_git
from truth_git.cases.catalogue import load_rules
from truth_git.cases.describe import WEIGHED, example_lines
from truth_git.cli.main import cli
from truth_git.render.terminal import label
from truth_git.settings import KEYS

DOCS = Path(__file__).parent
PACKAGE = Path(truth_git.__file__).parent
WRITE_NO_REASONS = {
    "action",
    "cases",
    "cli",
    "hooks",
    "languages",
    "ledger",
    "redaction.py",
    "render",
    "setup",
    "syntax",
}
NOTE = "Written by docs/generate.py. Edit the source, not this page."
EXIT_STATUS = {
    "0": "Nothing is contradicted, or the commit is overridden.",
    "1": "Something is contradicted, or a command that looks for faults found one.",
    "2": "Wrong usage, or the command could not run. One line names the cause.",
}


def commands():
    """The name, usage, paragraphs of help and options of each command."""
    root = click.Context(cli, info_name="git truth")
    for name in cli.list_commands(root):
        command = cli.get_command(root, name)
        context = click.Context(command, root, name)
        usage = " ".join(["git truth", name, *command.collect_usage_pieces(context)])
        paragraphs = [" ".join(part.replace("\b", "").split()) for part in re.split(r"\n\s*\n", command.help)]
        options = [param.get_help_record(context) for param in command.params if isinstance(param, click.Option)]
        if not command.hidden:
            yield name, usage, paragraphs, [option for option in options if option]


def table(header, rows):
    lines = [header, ["---"] * len(header), *([cell.replace("|", "\\|") for cell in row] for row in rows)]
    return "\n".join(f"| {' | '.join(line)} |" for line in lines)


def commands_page():
    parts = ["# Commands", f"<!-- {NOTE} -->"]
    parts.append(table(["Command", "Does"], [[f"[`{name}`](#{name})", text[0]] for name, _, text, _ in commands()]))
    parts.append(table(["Exit status", "Meaning"], EXIT_STATUS.items()))
    for name, usage, paragraphs, options in commands():
        parts += [f"## {name}", f"```text\n{usage}\n```", *paragraphs]
        if options:
            parts.append(table(["Option", "Meaning"], [[f"`{flags}`", meaning] for flags, meaning in options]))
    return "\n\n".join(parts) + "\n"


def roff(text):
    escaped = text.replace("\\", "\\e").replace("-", "\\-")
    return "\\&" + re.sub(r"`([^`]+)`", r"\\fB\1\\fR", escaped)


def manual_page():
    def item(term, meaning):
        return [".TP", roff(f"`{term}`"), roff(meaning)]

    lines = [f'.\\" {NOTE}', '.TH GIT-TRUTH 1 "" truth-git "Git Manual"', ".nh", ".ad l"]
    lines += [".SH NAME", f"git-truth \\- {cli.help}", ".SH SYNOPSIS", roff("`git truth` COMMAND [OPTIONS] [ARGS]...")]
    lines.append(".SH COMMANDS")
    for _, usage, paragraphs, options in commands():
        lines += [*item(usage, paragraphs[0]), ".RS"]
        lines += [line for paragraph in paragraphs[1:] for line in (".PP", roff(paragraph))]
        lines += [line for option in options for line in item(*option)] + [".RE"]
    lines.append(".SH CONFIGURATION")
    lines += [line for key in KEYS.values() for line in item(f"truth.{key.name}", key.help)]
    lines.append(".SH EXIT STATUS")
    lines += [line for status in EXIT_STATUS.items() for line in item(*status)]
    return "\n".join(lines) + "\n"


def rules_page():
    parts = ["# Rules", f"<!-- {NOTE} -->"]
    parts.append("Every verdict names its rule. `git truth explain RULE` shows all of a rule's examples.")
    parts.append(f"Each is marked with the gravest verdict that it gives, or as weighed. {WEIGHED}")
    kind = None
    for rule in load_rules().values():
        if rule.kind != kind:
            kind = rule.kind
            parts.append(f"## {kind.replace('_', ' ').capitalize()}")
        parts += [f"### {rule.name}", f"*{label(rule.label).capitalize()}.* {rule.explanation}"]
        verdicts = ("contradicted", "doubted") if rule.label == "weighed" else (rule.verdict,)
        telling = [case for case in rule.examples if rule.name == case.rule or case.expect in verdicts]
        if telling:
            parts.append("\n".join(["````text", *example_lines(telling[0]), "````"]))
    return "\n\n".join(parts) + "\n"


def settings_page():
    """Only the table of keys is generated."""
    rows = []
    for key in KEYS.values():
        values = " or ".join(f"`{choice}`" for choice in key.choices) or key.type
        values = f"list of {values}" if key.choices and key.type == "list" else values
        default = "" if key.default in (None, ()) else f"`{str(key.default).lower()}`"
        also = f" `{key.variable}` adds more, one a line." if key.variable else ""
        rows.append([f"`{key.name}`", values, default, "yes" if key.shared else "no", key.help + also])
    keys = table(["Key", "Value", "Default", "In truth.toml", "Meaning"], rows)
    page = (DOCS / "settings.md").read_text(encoding="utf-8")
    return re.sub(r"(?m)^\| Key \|.*\n(\|.*\n)*", lambda _: keys + "\n", page)


def own_words():
    """The words in the strings of the code that writes reasons and hints. A stored report keeps these."""
    words = set()
    for path in PACKAGE.rglob("*.py"):
        if not WRITE_NO_REASONS.isdisjoint(path.relative_to(PACKAGE).parts):
            continue
        nodes = list(ast.walk(ast.parse(path.read_bytes())))
        docstrings = {node.value for node in nodes if isinstance(node, ast.Expr)}
        for node in nodes:
            if isinstance(node, ast.Constant) and isinstance(node.value, str) and node not in docstrings:
                words.update(re.findall(r"(?<![\w\\])[A-Za-z]+(?:[-'][a-z]+)*(?!\w)", node.value))
    return "".join(word + "\n" for word in sorted(words))


PAGES = {
    DOCS / "commands.md": commands_page,
    DOCS / "git-truth.1": manual_page,
    DOCS / "rules.md": rules_page,
    DOCS / "settings.md": settings_page,
    PACKAGE / "own_words.txt": own_words,
}


def main():
    stale = []
    for path, write in PAGES.items():
        page = write().encode()
        if "--check" not in sys.argv:
            path.write_bytes(page)
        elif not path.exists() or path.read_bytes() != page:
            stale.append(path.name)
    sys.exit(f"out of date: {', '.join(stale)}; run python docs/generate.py" if stale else 0)


if __name__ == "__main__":
    main()
