"""What GitHub, PyPI and npm say. Each answer is JSON, or None for something that is not there."""

from __future__ import annotations

import json
import os
import re
import time
from typing import Any
from urllib.parse import quote, urlsplit

from truth_git.errors import Unanswered
from truth_git.evidence import web
from truth_git.git.repo import Repo

_MOST_REQUESTS = 30
_SECONDS_IN_ALL = 60


class Services:
    """The requests of one check. Each URL is fetched once."""

    def __init__(self, *, allow_private: bool) -> None:
        self._allow_private = allow_private
        self._pages: dict[str, web.Page | Unanswered] = {}
        self._deadline = time.monotonic() + _SECONDS_IN_ALL

    def page(self, url: str, token: str | None = None) -> web.Page:
        key = f"{url} {bool(token)}"
        if key not in self._pages:
            if len(self._pages) >= _MOST_REQUESTS or time.monotonic() > self._deadline:
                raise Unanswered(f"one check makes at most {_MOST_REQUESTS} requests, in {_SECONDS_IN_ALL} s")
            headers = {"Authorization": f"Bearer {token.strip()}"} if token else {}
            try:
                self._pages[key] = web.get(url, allow_private=self._allow_private, headers=headers)
            except Unanswered as error:
                self._pages[key] = error
        if isinstance(page := self._pages[key], Unanswered):
            raise page
        return page

    def github(self, project: str, *path: str, query: str = "") -> Any:
        if {".", ".."} & set(project.split("/")):
            raise Unanswered(f"{project} names no repository")
        url = "/".join((_base("GITHUB_API_URL", "https://api.github.com"), "repos", project, *map(_segment, path)))
        return self._json("GitHub", url + query, os.environ.get("GH_TOKEN") or os.environ.get("GITHUB_TOKEN"))

    def has_release(self, registry: str, name: str, version: str) -> bool:
        if registry == "npm":
            url = f"{_base('TRUTH_NPM_URL', 'https://registry.npmjs.org')}/{quote(name, safe='@')}/{_segment(version)}"
        else:
            url = f"{_base('TRUTH_PYPI_URL', 'https://pypi.org')}/pypi/{_segment(name)}/{_segment(version)}/json"
        found = self._json(registry, url)
        if found is not None and not {"info", "version"} & found.keys():
            raise Unanswered(f"the answer of {registry} could not be read")
        return found is not None

    def _json(self, service: str, url: str, token: str | None = None) -> Any:
        page = self.page(url, token)
        # GitHub answers 422 for a commit that it does not have.
        if page.status == 404 or (page.status == 422 and b"No commit found" in page.body):
            return None
        if page.status != 200:
            cause = ", which is a rate limit or a lack of access" if page.status in (401, 403, 429) else ""
            raise Unanswered(f"{service} answered with status {page.status}{cause}")
        try:
            found = json.loads(page.body)
        except (ValueError, RecursionError):
            found = None
        if not isinstance(found, dict):
            raise Unanswered(f"the answer of {service} could not be read")
        return found


def github_host() -> str:
    return urlsplit(_base("GITHUB_SERVER_URL", "https://github.com")).netloc


def github_projects(repo: Repo | None) -> list[str]:
    """The `owner/name` of each remote on GitHub, with an upstream before its fork."""
    urls = {
        key: values[-1]
        for key, values in (repo.config if repo else {}).items()
        if re.fullmatch(r"remote\..*\.url", key)
    }
    keys = sorted(urls, key=lambda key: (key != "remote.upstream.url", key != "remote.origin.url"))
    pattern = rf"(?:^|[@/]){re.escape(github_host())}[:/]([\w.-]+/[\w.-]+?)(?:\.git)?/?$"
    return list(dict.fromkeys(found[1] for key in keys if (found := re.search(pattern, urls[key]))))


def _base(variable: str, default: str) -> str:
    return (os.environ.get(variable) or default).rstrip("/")


def _segment(text: str) -> str:
    return quote(text, safe="")
