"""Holding each statement about the outside world against what a server answers."""

from __future__ import annotations

import html
import re
from collections.abc import Callable, Iterator
from typing import Any

from truth_git.claims.finding import Finding
from truth_git.claims.statements import Statement
from truth_git.errors import Unanswered
from truth_git.evidence.facts import Facts
from truth_git.evidence.web import Page
from truth_git.live.observation import Observation, observed
from truth_git.live.services import Services, github_host, github_projects
from truth_git.live.wordings import PULL
from truth_git.message.reader import Message

#: These say that the server would not or could not answer just now, and nothing of the page.
_NO_ANSWER = frozenset((401, 403, 405, 406, 407, 408, 425, 429, 451, 502, 503, 504, *range(520, 1000)))
_GREEN = ("success", "neutral", "skipped")
_NO_PACKAGE = ("version", "release", "the", "and", "package", "that", "now", "tag", "as", "so")


class Lookups:
    def __init__(self, message: Message, facts: Facts) -> None:
        self._text = message.text
        self._remotes = github_projects(facts.repo)
        self._services = Services(allow_private=facts.settings.allow_private_addresses)

    def judge(self, statements: list[Statement]) -> Iterator[Finding]:
        return observed(statements, "online", self._look)

    def _look(self, said: Statement) -> Observation | None:
        lookups: dict[str, Callable[[Statement], Observation | None]] = {
            "url": self._url,
            "shows": self._shows,
            "pull": self._pull,
            "checks": self._checks,
            "commit": self._commit,
            "release": self._release,
        }
        try:
            return lookups[said.name](said)
        except (KeyError, TypeError, AttributeError) as error:
            raise Unanswered("the server's answer could not be read") from error

    def _page(self, said: Statement) -> Page:
        page = self._services.page(said.get("url"))
        if page.status in _NO_ANSWER and str(page.status) != said.get("status"):
            raise Unanswered(f"it answered with status {page.status}, which settles nothing")
        return page

    def _url(self, said: Statement) -> Observation:
        page, url = self._page(said), said.get("url")
        holds = int(said.get("status")) in page.statuses if said.get("status") else page.status < 300
        # The root of an API may answer 404 and be up, and an endpoint may answer otherwise to a POST or a login.
        is_root = page.status < 500 and not holds and not said.get("status") and url.rstrip("/").count("/") == 2
        is_other_request = re.search(
            r"\b(?:POST|PUT|PATCH|DELETE)\b|(?i:logged.in|authenticated|token)", said.sentence.text
        )
        reason = f"it answers with status {', then '.join(map(str, page.statuses))}"
        return Observation(holds, reason, url, not (is_root or is_other_request))

    def _shows(self, said: Statement) -> Observation:
        page, url = self._page(said), said.get("url")
        source = page.body.decode(page.encoding, errors="replace")
        is_html = "html" in page.content_type
        wanted = _squeezed(said.get("text"))
        if wanted in _squeezed(_visible(source) if is_html else source):
            return Observation(True, "the page has that text", url)
        if not page.is_whole:
            raise Unanswered("the text is not in the part of the page that could be read (2 MiB at most)")
        if wanted in _squeezed(source):
            raise Unanswered("the text is in the page's source, but a reader may not see it")
        if is_html and "<script" in source.lower() and page.status < 300:
            return Observation(False, "the page lacks that text, unless a script adds it", url, is_sure=False)
        return Observation(False, f"the page (status {page.status}) lacks that text", url)

    def _project(self, parts: dict[str, str]) -> tuple[str, bool]:
        """The repository meant, and whether it can be no other."""
        if parts.get("host") and parts["host"].lower() != github_host():
            raise Unanswered(f"{parts['host']} is not {github_host()}")
        if parts.get("project"):
            return parts["project"], True
        if not self._remotes:
            raise Unanswered("no remote is on GitHub: write it as owner/name#12, or as a URL")
        return self._remotes[0], len(self._remotes) == 1

    def _find(self, project: str, *path: str, query: str = "") -> Any:
        found = self._services.github(project, *path, query=query)
        if found is None and self._services.github(project) is None:
            raise Unanswered(f"GitHub shows no {project}, which may be private: set GITHUB_TOKEN")
        return found

    def _pull(self, said: Statement) -> Observation:
        project, is_sure = self._project(said.found.groupdict(""))
        name = f"{project}#{said.get('number')}"
        if (pull := self._find(project, "pulls", said.get("number"))) is None:
            # A token that may not read pull requests gets the same answer.
            return Observation(False, f"GitHub shows no pull request {name}", name, is_sure)
        actual = "merged" if pull["merged"] else pull["state"]
        wanted = said.get("state").lower() or "merged"
        base = said.get("base")
        if actual == wanted == "merged" and base not in ("", "the") and base != pull["base"]["ref"]:
            return Observation(False, f"{name} was merged into {pull['base']['ref']}", name, is_sure=False)
        # Some projects land a pull request by pushing its commits, and then close it.
        is_sure &= (wanted, actual) != ("merged", "closed")
        return Observation(wanted in (actual, pull["state"]), f"{name} is {actual}", name, is_sure)

    def _checks(self, said: Statement) -> Observation | None:
        parts = said.found.groupdict("")
        if not parts.get("number"):
            earlier = self._text[: said.sentence.start + said.found.start()][-400:].rpartition("\n\n")[2]
            pulls = [found.groupdict("") for found in re.finditer(PULL, earlier, re.IGNORECASE | re.ASCII)]
            # "Checks pass" on its own is about a local run.
            if not pulls or not (said.get("its") or re.search(r"CI|green", said.found[0])):
                return None
            parts = pulls[-1]
        project, is_sure = self._project(parts)
        name = f"{project}#{parts['number']}"
        if (pull := self._find(project, "pulls", parts["number"])) is None:
            return Observation(False, f"GitHub shows no pull request {name}", name, is_sure)
        runs, statuses = (
            self._services.github(project, "commits", pull["head"]["sha"], sort, query="?per_page=100")
            for sort in ("check-runs", "status")
        )
        results = [(run["name"], run["conclusion"] or "pending") for run in runs["check_runs"]]
        results += [(status["context"], status["state"]) for status in statuses["statuses"]]
        passed = {check for check, result in results if result in _GREEN}
        others = sorted((result == "pending", check, result) for check, result in results if result not in _GREEN)
        if others:
            _, check, result = others[0]
            is_sure &= result in ("failure", "error", "timed_out") and check not in passed
            return Observation(False, f"{check} on {name}: {result}", name, is_sure)
        if all(result != "success" for _, result in results) or runs["total_count"] + statuses["total_count"] > len(
            results
        ):
            raise Unanswered(f"{name} has no check that ran, or more than one page of them")
        return Observation(True, f"none of the {len(results)} checks on {name} failed or is pending", name)

    def _commit(self, said: Statement) -> Observation:
        project, is_sure = self._project(said.found.groupdict(""))
        # One file of its diff is the least that GitHub will send.
        exists = self._find(project, "commits", said.get("sha"), query="?per_page=1") is not None
        return Observation(
            exists, f"{project} has {'the' if exists else 'no'} commit {said.get('sha')}", project, is_sure
        )

    def _release(self, said: Statement) -> Observation:
        name, version = said.get("package"), said.get("version")
        registry = "npm" if said.get("registry").lower() == "npm" else "PyPI"
        if name.lower() in _NO_PACKAGE:
            raise Unanswered("it does not name the package")
        exists = self._services.has_release(registry, name, version)
        # A scoped package may be private, and "2.1" may stand for any 2.1.x.
        is_sure = exists or not (name.startswith("@") or version.count(".") < 2 or version.endswith("x"))
        return Observation(exists, f"{registry} has {'' if exists else 'no '}{name} {version}", registry, is_sure)


def _visible(source: str) -> str:
    hidden = r"(?is)<(script|style|template)\b.*?(?:</\1>|\Z)|<!--.*?(?:-->|\Z)|<[^<>]*>"
    return html.unescape(re.sub(hidden, "", source))


def _squeezed(text: str) -> str:
    return "".join(text.casefold().replace("’", "'").split())
