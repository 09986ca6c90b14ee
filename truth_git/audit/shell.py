"""The commands in a page's examples, and which of them are the project's own."""

from __future__ import annotations

import re
from collections.abc import Iterator
from posixpath import basename
from typing import NamedTuple

from truth_git.audit.blocks import Block
from truth_git.audit.page import Page
from truth_git.audit.project import Project, remembered
from truth_git.text.shell import INTERPRETER, WRAPPERS

SHELLS = frozenset(
    ("", *"sh bash zsh fish shell console terminal shell-session sh-session powershell ps1 pwsh cmd bat text".split())
)
_PROMPT = re.compile(r"(?m)^[ >]*(?:\(\S+\) )?[$%❯] +(?=\S)")
_TOKEN = re.compile(
    r"\\ *\n|\n|(?<!\S)#.*|\$\(|&&|\|\|?|[;()`]"
    r"""|(?:"[^"]{0,2000}"|'[^'\n]{0,500}'|<[^<>\n]*>|\[[^\[\]\n]*\]|\\\S|[^\s;()`|])+"""
)
_ENDS = frozenset(("\n", "$(", "&&", "|", "||", ";", "(", ")", "`"))
_WRAPPER = "|".join(name for name in WRAPPERS if not name.startswith("git"))
_RUNNERS = re.compile(rf"(?:(?:[$%>❯]|sudo|npx -y|{_WRAPPER}|[A-Z_][A-Z0-9_]*=\S*) )*")
#: A line with one of these among its first words is a sentence that starts with the program's name.
_PROSE = frozenset(
    "is are was will can has does the a an and or to of in on for with uses supports provides requires that".split()
)


class Word(NamedTuple):
    text: str
    start: int

    @property
    def end(self) -> int:
        return self.start + len(self.text)


class Invocation(NamedTuple):
    block: Block
    #: One of the project's programs, or the path of a script.
    program: Word
    arguments: list[Word]
    is_script: bool


@remembered
def invocations(project: Project, page: Page) -> list[Invocation]:
    found = (_own(project, block, words) for block, words in commands_in(project, page))
    return [own for own in found if own and page.is_current(own.block, own.program.start)]


@remembered
def other_programs(project: Project, page: Page) -> list[tuple[Block, list[Word]]]:
    """The commands of a page that run something else than the project."""
    return [
        (block, words)
        for block, words in commands_in(project, page)
        if len(words) > 1 and re.fullmatch(r"[a-z][\w./-]*", words[0].text) and not _own(project, block, words)
    ]


@remembered
def commands_in(_: Project, page: Page) -> list[tuple[Block, list[Word]]]:
    found = []
    for passage in page.passages:
        block = passage.block
        if block.kind != "code":
            spans = [(start, start + len(text)) for start, text in page.code_spans(block.start, block.end)]
        elif prompts := list(_PROMPT.finditer(page.text, block.start, block.end)):
            typed = re.compile(r"(?:.*\\ *\n)*.*")
            spans = [line.span() for prompt in prompts if (line := typed.match(page.text, prompt.end(), block.end))]
        else:
            spans = [(block.start, block.end)] if block.language in SHELLS else []
        found += [(block, words) for start, end in spans for words in _commands(page.text, start, end)]
    return found


def _commands(text: str, start: int, end: int) -> Iterator[list[Word]]:
    words: list[Word] = []
    for token in _TOKEN.finditer(text, start, end):
        # After a wide gap comes a description, as in a list of commands.
        is_remark = bool(words) and "\n" not in (gap := text[words[-1].end : token.start()]) and len(gap) > 2
        if token[0] in _ENDS or is_remark:
            yield words
            words = [Word("#", token.start())] if is_remark else []
        elif not re.match(r"#|\\ *\n", token[0]):
            words.append(Word(token[0], token.start()))
    yield words


def _own(project: Project, block: Block, words: list[Word]) -> Invocation | None:
    runners = _RUNNERS.match(" ".join(word.text.replace(" ", "") for word in words[:12]))
    words = words[runners[0].count(" ") if runners else 0 :]
    if not words:
        return None
    first, second, third = [*(word.text for word in words[:3]), "", ""][:3]
    name = basename(first).removesuffix(".exe").partition("@")[0]
    interprets = bool(re.fullmatch(INTERPRETER, name))
    if interprets and second == "-m" and (third in project.modules or third.replace("_", "-") in project.programs):
        return Invocation(block, words[2], words[3:], False)
    if first == "git" and f"git-{second}" in project.programs:
        return Invocation(block, words[1]._replace(text=f"git-{second}"), words[2:], False)
    if name in project.programs and (first.startswith(("./", name)) or "bin/" in first):
        is_sentence = not _PROSE.isdisjoint((second, third)) and not second.startswith("-")
        return None if is_sentence else Invocation(block, words[0]._replace(text=name), words[1:], False)
    script = words[interprets] if len(words) > interprets else words[0]
    if re.fullmatch(r"[\w./-]+\.(?:py|sh|js|mjs|ts|rb)", script.text) and (interprets or first.startswith("./")):
        return Invocation(block, script, words[interprets + 1 :], True)
    return None
