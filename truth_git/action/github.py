"""Speaking to GitHub: workflow commands to the runner, and one comment through the API."""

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


def update_comment(api: str, token: str, repository: str, number: int, markdown: str) -> None:
    headers = {"Authorization": f"Bearer {token}", "Accept": "application/vnd.github+json"}
    issues, body = f"repos/{repository}/issues", {"body": f"{MARKER}\n{markdown}"}
    try:
        with httpx.Client(base_url=api, headers=headers, timeout=20) as client:
            comments = _comments(client, f"{issues}/{number}/comments")
            ours = next((comment for comment in comments if _is_ours(client, comment)), None)
            if ours is None:
                client.post(f"{issues}/{number}/comments", json=body).raise_for_status()
            elif ours["body"] != body["body"]:
                client.patch(f"{issues}/comments/{ours['id']}", json=body).raise_for_status()
    except httpx.HTTPStatusError as error:
        status = error.response.status_code
        lacking = "the token lacks `pull-requests: write`, as it does for a fork"
        raise TruthError(lacking if status in (403, 404) else f"GitHub answered {status}") from error
    except (httpx.HTTPError, ValueError) as error:
        raise TruthError(f"GitHub's API did not answer: {type(error).__name__}") from error


def _comments(client: httpx.Client, path: str) -> Iterator[dict[str, Any]]:
    for page in count(1):
        comments = client.get(path, params={"per_page": _PAGE, "page": page}).raise_for_status().json()
        yield from comments
        if len(comments) < _PAGE:
            return


def _is_ours(client: httpx.Client, comment: dict[str, Any]) -> bool:
    """Anyone can paste the marker, and could then rewrite the verdicts in their own comment."""
    if not (comment.get("body") or "").startswith(MARKER) or not comment.get("user"):
        return False
    if comment["user"]["type"] == "Bot":
        return True
    me = client.get("user")
    return me.is_success and me.json()["login"] == comment["user"]["login"]
