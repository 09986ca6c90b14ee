"""Speaking to GitHub: workflow commands to the runner, and the pull request through the API."""

from __future__ import annotations

from collections.abc import Iterator
from itertools import count
from typing import Any

import httpx

from truth_git.errors import TruthError
from truth_git.render.text import printable

MARKER = "<!-- git truth -->"
#: GitHub allows 65,536 characters.
LONGEST_COMMENT = 60_000
_PAGE = 100


def annotate(level: str, message: str, **properties: str | int | None) -> None:
    """The only way that text reaches the job's log, where a line of its own could be taken for a command."""
    listed = ",".join(
        f"{name}={_escaped(str(value)).replace(':', '%3A').replace(',', '%2C')}"
        for name, value in properties.items()
        if value
    )
    print(f"::{level}{' ' if listed else ''}{listed}::{_escaped(message)}")


def _escaped(text: str) -> str:
    # The runner's older syntax, ##[command], works anywhere in a line.
    return printable(text).replace("%", "%25").replace("##[", "## [")


class Api:
    """One pull request on GitHub. Every method raises TruthError if GitHub does not answer as asked."""

    def __init__(self, url: str, token: str, repository: str, number: int) -> None:
        headers = {"Authorization": f"Bearer {token}", "Accept": "application/vnd.github+json"}
        self._client = httpx.Client(base_url=url, headers=headers, timeout=20)
        self._home, self._number = f"repos/{repository}", number

    def close(self) -> None:
        self._client.close()

    def pull_request(self) -> Any:
        return self._ask("GET", f"{self._home}/pulls/{self._number}")

    def labeller(self, label: str) -> str | None:
        """Who last put this label on it."""
        events = self._pages(f"{self._home}/issues/{self._number}/events")
        added = [each for each in events if each["event"] == "labeled" and each["label"]["name"].lower() == label]
        return (added[-1]["actor"] or {}).get("login") if added else None

    def update_comment(self, markdown: str) -> None:
        comments, body = f"{self._home}/issues/{self._number}/comments", {"body": f"{MARKER}\n{markdown}"}
        ours = next(filter(self._is_ours, self._pages(comments)), None)
        if ours is None:
            self._ask("POST", comments, json=body)
        elif ours["body"] != body["body"]:
            self._ask("PATCH", f"{self._home}/issues/comments/{ours['id']}", json=body)

    def _is_ours(self, comment: dict[str, Any]) -> bool:
        """Anyone can paste the marker, and could then rewrite the verdicts in their own comment."""
        if not (comment.get("body") or "").startswith(MARKER) or not comment.get("user"):
            return False
        try:
            return bool(
                comment["user"]["type"] == "Bot" or self._ask("GET", "user")["login"] == comment["user"]["login"]
            )
        except TruthError:
            return False

    def _pages(self, path: str) -> Iterator[dict[str, Any]]:
        for page in count(1):
            listed = self._ask("GET", path, params={"per_page": _PAGE, "page": page})
            yield from listed
            if len(listed) < _PAGE:
                return

    def _ask(self, method: str, path: str, **options: Any) -> Any:
        try:
            return self._client.request(method, path, **options).raise_for_status().json()
        except httpx.HTTPStatusError as error:
            status = error.response.status_code
            lacking = "the token lacks `pull-requests: write`, as it does for a fork"
            raise TruthError(lacking if status in (403, 404) else f"GitHub answered {status}") from error
        except (httpx.HTTPError, ValueError) as error:
            raise TruthError(f"GitHub's API did not answer: {type(error).__name__}") from error
