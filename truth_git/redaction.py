"""Taking secrets out of text that has to be kept, such as a message. Other text is withheld: see disclosure.py.

A secret is found once, by its shape, by the name beside it, or because the environment or a .env file holds it.
It is then removed wherever it stands, since a claim's span or a reason may repeat it without its name.
Redacting twice changes nothing, so a record can be redacted, signed and then stored.
"""

from __future__ import annotations

import contextlib
import os
import re
from collections.abc import Iterable, Iterator
from typing import TYPE_CHECKING, Any, TypeVar, cast

if TYPE_CHECKING:
    from truth_git.git.repo import Repo

T = TypeVar("T")
REDACTED = "[redacted]"

_WORDS = ("passw", "passphrase", "_pass", "-pass", "pwd", "secret", "token", "key", "credential")
_NAME = (
    r"(?:passw(?:or)?d|passphrase|[_-]pass|_pwd|secret|token|credentials?"
    r"|(?:api|access|auth|secret|private|signing|encryption|master|licen[cs]e)[_ -]?key"
    r"|(?-i:[A-Z]_KEY))(?-i:(?:_[A-Z0-9]{1,20}){0,3})"
)
_VALUE = r"""(?:[bru]?(?:"([^"\n]{1,2000})"|'([^'\n]{1,2000})')|`([^`\n]{1,500})`|["']?([^\s"'`]{1,2000}))"""
_LINK = r"(?:is|was|to|be|now)"
# Each pattern is compiled only for a text that holds one of its cues, in lower case. Its last group is the secret.
_SHAPES = (
    (("private key",), r"(?s)(-----BEGIN [A-Z ]{0,30}PRIVATE KEY.*?(?:-----END [A-Z ]{1,50}-----|\Z))"),
    (("ghp_", "gho_", "ghu_", "ghs_", "ghr_", "github_pat_"), r"\b((?:gh[pousr]|github_pat)_\w{20,})"),
    (("glpat-", "xox", "pypi-"), r"\b((?:glpat-|xox[a-z]-|pypi-AgE)[\w-]{10,})"),
    (("sk-",), r"(?<![\w-])(sk-[\w-]{20,})"),
    (("k_live_", "k_test_", "whsec_"), r"\b((?:[sr]k_(?:live|test)|whsec)_\w{10,})"),
    (("npm_", "hf_"), r"\b((?:npm|hf)_[A-Za-z0-9]{30,})"),
    (("akia", "asia", "aiza"), r"\b(A[KS]IA[A-Z0-9]{16}|AIza[\w-]{30,})"),
    (("eyj",), r"(?<![\w-])(eyJ[\w-]{8,}+\.[\w-]{8,}+\.[\w-]*)"),
    (("hooks.slack.com", "/api/webhooks/"), r"(?:hooks\.slack\.com/services|/api/webhooks)/([\w/-]{20,})"),
    (("://",), r"://[^\s/:@]{0,200}:(?!\d{1,5}/)([^\s/]{1,500}|[^\s@]{1,500})@"),
    (("bearer ",), r"(?i)\bbearer +((?=[\w.~+/=-]{0,200}\d)[\w.~+/=-]{12,})"),
    (("authorization",), r"""(?i)authorization["']?: *["']?(?:basic|bearer|token) +([\w.~+/=-]{6,})"""),
    (("curl ",), r"""\s(?:-u|--user)[ =]["']?[^\s:]{1,200}:([^\s"']+)"""),
)
_SETTING = rf"""(?i){_NAME}["'`]?(?:=|:? ?[\w&]{{1,20}} = | {{0,40}}(?::=|=>|[=:]) {{0,40}}(?=b?["'`])){_VALUE}"""
_OPTION = rf"(?i)--[\w-]{{0,40}}?{_NAME} +(?!-){_VALUE}"
# In a sentence, what follows "the token is" is more often a word than a secret.
_PROSE = rf"(?i){_NAME}`?(?:(?: from \S{{1,200}})?(?: {_LINK}){{1,2}}| ?[=:])? +{_VALUE}"
_PROSE_FROM = rf"(?i){_NAME}`? from {_VALUE}"
# Unless the name is a constant's, or the value is the last word of a line of settings.
_CONSTANT = rf"(?=[A-Z_])(?i:{_NAME})(?<=[A-Z0-9])`?(?: to| ?[=:]) +{_VALUE}"
_LAST_WORD = rf"""(?im){_NAME} ?[=:] +([^\s"'`(\[{{]{{4,500}})\r?$"""

#: Values that guard nothing, and whose removal would only damage the record.
_ORDINARY = frozenset(
    "true false none null test testing pytest localhost 127.0.0.1 development production staging postgres "
    "postgresql password example default disabled required".split()
)
_NO_VALUE = frozenset("none null true false a an the to in as".split())
#: Fields whose values are the record's own vocabulary or object ids.
_STRUCTURE = frozenset("kind rule verdict door outcome gate side source base tree commit receipt".split())
_SHORTEST_REPEATED = 4


def redact(value: T, repo: Repo | None = None) -> T:
    """A copy of a text, or of JSON data, without secrets. Given `repo`, the values in its .env files count too."""
    return Redactor(repo).clean(value)


class Redactor:
    """Reads the environment and the .env files once, for many records."""

    def __init__(self, repo: Repo | None = None) -> None:
        self._known = {value for name, value in os.environ.items() if len(value) >= 6 and _is_secret_name(name)}
        if repo and repo.work_tree:
            self._known.update(_dotenv_values({repo.work_tree, repo.cwd}))
        self._known = {value for value in self._known if _may_be_secret(value) and not os.path.exists(value)}

    def clean(self, value: T) -> T:
        whole = "\n".join(_texts(value))
        secrets = {whole[start:end] for start, end in _secret_spans(whole)}
        secrets.update(known for known in self._known if known in whole)
        if not secrets:
            return value
        repeated = [secret for secret in secrets if len(secret) >= _SHORTEST_REPEATED and _may_be_secret(secret)]
        # The few that the user holds come first, should a text hold more secrets than are worth searching for again.
        repeated = sorted(repeated, key=lambda secret: (secret not in self._known, secret))[:500]
        return cast(T, _rebuild(value, repeated))


def _texts(value: Any) -> Iterator[str]:
    if isinstance(value, str):
        yield value
    elif isinstance(value, dict):
        for key, inner in value.items():
            if isinstance(inner, str) and _is_secret_field(key):
                yield f"password={inner}"
            yield from _texts(inner)
        if quoted := _dotenv_quote(value):
            yield f"password={quoted}"
    elif isinstance(value, list | tuple):
        if all(isinstance(word, str) for word in value):
            # As in a command line, where an option and its value are two items.
            yield " ".join(value)
        else:
            for inner in value:
                yield from _texts(inner)


def _rebuild(value: Any, secrets: list[str]) -> Any:
    if isinstance(value, str):
        return _without(value, secrets)
    if isinstance(value, dict):
        return {
            key: inner if key in _STRUCTURE and _is_slug(inner) else _rebuild(inner, secrets)
            for key, inner in value.items()
        }
    if isinstance(value, list | tuple):
        items = [_rebuild(inner, secrets) for inner in value]
        return items if isinstance(value, list) else tuple(items)
    return value


def _without(text: str, secrets: list[str]) -> str:
    spans = list(_secret_spans(text))
    for secret in secrets:
        if secret in text:
            pattern = re.escape(secret) if len(secret) >= 8 else rf"(?<![^\W_]){re.escape(secret)}(?![^\W_])"
            spans += [found.span() for found in re.finditer(pattern, text)]
    pieces, at = [], 0
    for start, end in sorted(spans):
        if start >= at:
            pieces += [text[at:start], REDACTED]
        at = max(at, end)
    return "".join(pieces) + text[at:]


def _secret_spans(text: str) -> Iterator[tuple[int, int]]:
    lower = text.lower()
    patterns = [pattern for cues, pattern in _SHAPES if any(cue in lower for cue in cues)]
    # "Tests pass" is the commonest claim of all, and should not cost the hook these patterns.
    if any(word in lower for word in _WORDS) and re.search(rf"""(?i){_NAME}["'`=: ]""", text):
        patterns += [_SETTING, _PROSE, _PROSE_FROM, _CONSTANT, _LAST_WORD, *([_OPTION] if "--" in text else [])]
    for pattern in patterns:
        for found in re.finditer(pattern, text):
            group = found.lastindex or 0
            secret = found[group]
            if pattern in (_PROSE, _PROSE_FROM):
                quoted = text[found.start(group) - 1] in "\"'"
                secret = secret if quoted else secret.rstrip(".,;:)")
                if not quoted and not _looks_random(secret):
                    continue
            is_reference = re.match(r"=|\$(?:[{(]|[A-Z_]+$)", secret)
            if not (REDACTED in secret or is_reference or secret.lower() in _NO_VALUE):
                yield found.start(group), found.start(group) + len(secret)


def _looks_random(word: str) -> bool:
    """Letters with digits, or a long run of mixed case, that is no path or call."""
    if len(word) < 6 or "(" in word or re.search(r"\.[a-z]{1,4}$", word):
        return False
    mixed = any(map(str.isdigit, word)) and any(map(str.isalpha, word))
    return mixed or (len(word) >= 20 and sum(map(str.isupper, word)) > len(word) / 4 and not word.isupper())


def _is_slug(value: Any) -> bool:
    return isinstance(value, str) and re.fullmatch(r"[a-z-]+|[0-9a-f]+", value) is not None


def _may_be_secret(value: str) -> bool:
    return value.lower() not in _ORDINARY and value not in REDACTED and not (value.isdigit() and len(value) < 8)


def names_secret(text: str) -> bool:
    """Whether any name in it may be a secret's. It errs towards yes."""
    lower = text.lower()
    return any(cue in lower for cue in (*_WORDS, "pass", "auth", "dsn", "pin", "salt"))


def _is_secret_name(name: str) -> bool:
    last = name.lower().rpartition("_")[2]
    endings = ("password", "passwd", "passphrase", "secret", "token", "credentials", "apikey")
    return last.endswith(endings) or ("_" in name and last in ("key", "pass", "pwd", "pat", "dsn"))


def _is_secret_field(key: Any) -> bool:
    # A record's own `public_key` or `cache_key` is no secret.
    return isinstance(key, str) and _is_secret_name(key) and (key.isupper() or not key.endswith("_key"))


def _is_dotenv(name: str) -> bool:
    is_template = name.endswith(("example", "sample", "template", "dist"))
    return (name.startswith((".env.", ".envrc")) or name.endswith(".env")) and not is_template


def _dotenv_quote(entry: dict[Any, Any]) -> str | None:
    """The value in a line that evidence quotes from a .env file."""
    path, quote = entry.get("path"), entry.get("quote")
    if isinstance(path, str) and isinstance(quote, str) and _is_dotenv(os.path.basename(path)):
        return _assignment(quote)[1]
    return None


def _assignment(line: str) -> tuple[str, str]:
    name, _, value = (part.strip() for part in line.partition("="))
    if value.startswith(("'", '"')):
        return name, value[1:].partition(value[0])[0]
    return name, value.partition(" #")[0].strip()


def _dotenv_values(folders: Iterable[str]) -> Iterator[str]:
    for folder in folders:
        with contextlib.suppress(OSError):
            for path in [os.path.join(folder, name) for name in os.listdir(folder) if _is_dotenv(name)]:
                if os.path.isfile(path) and os.access(path, os.R_OK):
                    with open(path, encoding="utf-8-sig", errors="replace") as file:
                        pairs = [_assignment(line) for line in file.read(1 << 18).splitlines()]
                    yield from (value for name, value in pairs if len(value) >= (4 if _is_secret_name(name) else 8))
