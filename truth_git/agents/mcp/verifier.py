"""What the MCP tools do, apart from the protocol."""

from __future__ import annotations

import contextlib
import os
import re
import time
from collections.abc import Sequence

from truth_git.agents import turns
from truth_git.agents.reply import judge_reply, record_reply
from truth_git.agents.work import Work, brought_in, earlier_trees, from_bases, work_of
from truth_git.api import Target, open_repo, run_check
from truth_git.errors import TruthError
from truth_git.evidence.facts import Outside
from truth_git.git.pairs import pair_on_head
from truth_git.git.repo import Repo
from truth_git.git.snapshot import with_worktrees
from truth_git.report import Notice, Report
from truth_git.settings import load_settings

MOST_CLAIMS = 100


class Verifier:
    """A client starts one server for a conversation, so the server's start stands in for the conversation's."""

    def __init__(self) -> None:
        self._began = time.time()
        self._starts: dict[str, tuple[turns.Start, str]] = {}
        with contextlib.suppress(TruthError, OSError), Repo.discover() as repo:
            start = turns.snapshot(repo)
            self._starts[repo.git_dir] = start, pair_on_head(repo, start.tree).base

    def verify(self, texts: dict[str, str], folder: str, since: str | None, outside: Outside) -> Report:
        """`texts` are the message and each listed claim, by source."""
        if len(texts) > MOST_CLAIMS + 1:
            raise TruthError(f"list at most {MOST_CLAIMS} claims")
        for path in (*outside.sources, *outside.logs):
            if not os.path.isfile(path):
                raise TruthError(f"{path}: no such file")
        repo = open_repo(folder, Target(), outside)
        if repo is None:
            reports = {name: run_check(text, None, Target(), outside).report for name, text in texts.items()}
            named = [(each, [one._replace(source=name) for one in each.results]) for name, each in reports.items()]
            return _merged([each._replace(results=tuple(results)) for each, results in named])
        with repo:
            settings, tree = load_settings(repo), turns.snapshot(repo).tree
            with with_worktrees(repo) as reader:
                work = self._work(reader, tree, since)
                report = _merged(
                    [judge_reply(text, reader, work, settings, outside, source=name) for name, text in texts.items()]
                )
            if unrecorded := record_reply(repo, report, "\n\n".join(texts.values()), settings, None, door="mcp"):
                report = report._replace(notices=(*report.notices, Notice("not-recorded", unrecorded)))
        return report

    def _work(self, reader: Repo, tree: str, since: str | None) -> Work:
        pair = pair_on_head(reader, tree)
        if since:
            found = reader.objects.info(f"{since}^{{tree}}") if re.fullmatch(r"[\w./~^@{}-]{1,200}", since) else None
            if found is None:
                raise TruthError(f"{since} is no commit or snapshot of this repository; a snapshot lasts two days")
            return Work(pair._replace(base=found[0]), began=self._began)
        if len(hooked := turns.open_since(reader, self._began)) == 1:
            return work_of(reader, tree, hooked[0])
        bases = [pair.base]
        if known := self._starts.get(reader.git_dir):
            start, head = known
            bases = [start.tree, head, *bases] if start.tree != tree and not start.has_expired else [head, *bases]
        other_starts = (*brought_in(reader, self._began), *earlier_trees(reader))
        return Work(from_bases(pair, bases), other_starts=other_starts, began=self._began)


def _merged(reports: Sequence[Report]) -> Report:
    results = tuple(result for report in reports for result in report.results)
    notices = tuple(dict.fromkeys(notice for report in reports for notice in report.notices))
    return reports[0]._replace(results=results, notices=notices)
