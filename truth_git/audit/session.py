"""An audit that an agent reads for. Its state is its entries in the ledger, so any process can take it up."""

from __future__ import annotations

import hashlib
import secrets
from collections.abc import Iterator, Sequence
from contextlib import contextmanager

from truth_git.audit.findings import MILDER, Record, contested, with_findings
from truth_git.audit.proposals import Decision, Judgement, Proposal, Quotation, locate, require_words, verify
from truth_git.audit.run import AUDIT, Audit, audit_tree, pinned, record
from truth_git.audit.tree import Tree
from truth_git.errors import TruthError
from truth_git.git.repo import Repo
from truth_git.ledger import append, lookup

_STEP, _TOKEN = "audit-step", "audit-token"
_RISK_RULES = ("promise-at-risk", "promise-unread", "risk-undisclosed", "route-unguarded")
_MOST_STEPS = 100_000


def start(repo: Repo, paths: Sequence[str] = ()) -> Record:
    with pinned(repo) as tree:
        audit = audit_tree(tree, paths)
    if not audit.texts:
        raise TruthError("there are no user docs to audit")
    report = audit.report.to_json()
    found = report["results"] + report["notices"]
    risky = (each for each in found if each["rule"] in _RISK_RULES)
    risks = {f"R{number}": each for number, each in enumerate(risky, 1)}
    session = Session(repo, secrets.token_hex(4))
    said = {"tree": tree.id, "paths": list(paths), "docs": audit.docs, "risks": risks}
    session.add("start", said)
    settled = [each for each in found if each.get("verdict") == "contradicted"]
    doubts = [each for each in found if each.get("verdict") == "doubted" and each["rule"] not in _RISK_RULES]
    unread = [each["reason"] for each in found if each["rule"] == "doc-not-checked"]
    known = {"already_contradicted": settled[:50], "already_doubted": doubts[:50], "not_checked": unread}
    return {"audit": session.id, **said, **known}


class Session:
    def __init__(self, repo: Repo, audit_id: str) -> None:
        self.repo, self.id = repo, audit_id

    def add(self, step: str, said: Record) -> str:
        return append(self.repo, _STEP, {"step": step, **said}, subject=self.id)

    def steps(self, step: str) -> dict[str, Record]:
        """By the id of their entries, oldest first."""
        entries = reversed(lookup(self.repo, _STEP, subject=self.id, limit=_MOST_STEPS))
        return {entry.id: entry.payload for entry in entries if entry.payload["step"] == step}

    @property
    def opening(self) -> Record:
        for said in self.steps("start").values():
            return said
        raise TruthError(f"there is no audit {self.id}; start one")

    @contextmanager
    def tree(self) -> Iterator[Tree]:
        """The pinned tree, as long as the audit is open and the files are as they were."""
        opening = self.opening
        for said in self.steps("end").values():
            raise TruthError(f"this audit is over: {said['why']}; start another")
        with pinned(self.repo) as tree:
            if tree.id != opening["tree"]:
                self.add("end", {"why": "the tree changed"})
                raise TruthError("the tree has changed since the audit started, which ends it; start another")
            yield tree

    def findings(self) -> dict[str, Record]:
        """Each with its first review, if it has had one."""
        reviews = {said["finding"]: said for said in reversed(self.steps("review").values())}
        return {key: said | {"review": reviews.get(key)} for key, said in self.steps("finding").items()}

    def status(self) -> Record:
        findings = self.findings()
        settled = {risk for said in findings.values() for risk in said["risks"]}
        return {
            "audit": self.id,
            "ended": next((said["why"] for said in self.steps("end").values()), None),
            "findings": len(findings),
            "open_risks": [risk for risk in self.opening["risks"] if risk not in settled],
            "open_reviews": [key for key, said in findings.items() if contested(said) and not said["review"]],
        }

    def propose(self, proposal: Proposal) -> Record:
        with self.tree() as tree:
            opening = self.opening
            statement, evidence = verify(tree, opening["docs"], proposal)
        for risk in proposal.risks:
            if risk not in opening["risks"]:
                raise TruthError(f"there is no risk item {risk}")
            places = {entry.get("path") for entry in opening["risks"][risk]["evidence"]}
            if places.isdisjoint(entry.path for entry in (statement, *evidence) if entry and entry.path):
                raise TruthError(f"to settle {risk}, quote one of the files that it cites")
            if opening["risks"][risk].get("source") and not statement:
                raise TruthError(f"{risk} is a promise, so quote it as the `statement`")
        said = {
            "verdict": proposal.verdict,
            "reason": proposal.reason,
            "misled": proposal.misled,
            "statement": statement and statement.to_json(),
            "evidence": [entry.to_json() for entry in evidence],
            "risks": list(proposal.risks),
        }
        return {"accepted": self.add("finding", said), **self.status()}

    def request_review(self) -> str:
        """A token for one reviewer. Only its digest is kept, and it voids any earlier one."""
        with self.tree():
            if not self.status()["open_reviews"]:
                raise TruthError("no finding is waiting for a review")
        token = secrets.token_hex(16)
        self.add("invitation", {"entry": append(self.repo, _TOKEN, {"audit": self.id}, subject=_digest(token))})
        return token

    def finish(self) -> Audit:
        with self.tree() as tree:
            status = self.status()
            if status["open_risks"]:
                raise TruthError(f"these risk items have no finding yet: {', '.join(status['open_risks'])}")
            if status["open_reviews"]:
                raise TruthError(f"these findings have not been reviewed: {', '.join(status['open_reviews'])}")
            audit = audit_tree(tree, self.opening["paths"])
        audit = with_findings(audit, self.findings().values(), self.opening["risks"])
        record(self.repo, audit, session=self.id)
        self.add("end", {"why": "it was finished"})
        return audit


def with_finished(repo: Repo, audit: Audit) -> Audit:
    """An audit, with the findings of the last session that was finished on the same tree."""
    for entry in lookup(repo, AUDIT, subject=audit.report.tree):
        if entry.payload.get("session"):
            session = Session(repo, entry.payload["session"])
            risks: Record = next((said["risks"] for said in session.steps("start").values()), {})
            return with_findings(audit, session.findings().values(), risks)
    return audit


class Reviewer:
    """Whoever first presents a token. It is spent from then on, for any other process."""

    def __init__(self, repo: Repo, token: str) -> None:
        self.repo, subject = repo, _digest(token)
        entries = lookup(repo, _TOKEN, subject=subject)
        if not entries:
            raise TruthError("this review token is not known here")
        self._invitation, self._session = entries[-1].id, Session(repo, entries[-1].payload["audit"])
        # Appends are serialised, so of two that present it at once, one comes first.
        own = append(repo, _TOKEN, {"audit": self._session.id}, subject=subject) if len(entries) == 1 else None
        if lookup(repo, _TOKEN, subject=subject)[-2].id != own:
            raise TruthError("this review token has been used; ask for another review")

    def _waiting(self) -> dict[str, Record]:
        if [said["entry"] for said in self._session.steps("invitation").values()][-1:] != [self._invitation]:
            raise TruthError("a later review was asked for, which voids this token")
        findings = self._session.findings()
        return {key: findings[key] for key in self._session.status()["open_reviews"]}

    def packet(self) -> Record:
        """The findings that wait, each with the lines around what it quotes."""

        def in_context(entry: Record) -> Record:
            if not entry.get("line"):
                return entry
            first = max(entry["line"] - 5, 1)
            rows = enumerate(tree.lines(entry["path"])[first - 1 : entry["line"] + 10], first)
            return entry | {"context": "\n".join(f"{number}: {row[:300]}" for number, row in rows)}

        with self._session.tree() as tree:
            findings = [
                {"finding": key, **{name: said[name] for name in ("verdict", "reason", "misled")}}
                | {"statement": said["statement"] and in_context(said["statement"])}
                | {"evidence": list(map(in_context, said["evidence"]))}
                for key, said in self._waiting().items()
            ]
        return {"audit": self._session.id, "tree": tree.id, "findings": findings}

    def review(
        self, finding: str, decision: Decision, reason: str, evidence: Sequence[Quotation], verdict: Judgement | None
    ) -> Record:
        with self._session.tree() as tree:
            waiting = self._waiting()
            if finding not in waiting:
                raise TruthError(f"{finding} is not a finding that waits for a review")
            require_words(reason, "give the reason")
            milder = MILDER[waiting[finding]["verdict"]]
            if decision == "downgrade" and verdict not in milder:
                raise TruthError(f"give the milder `verdict`: {' or '.join(milder)}")
            if decision != "confirm" and not evidence:
                raise TruthError(f"to {decision} a finding, quote the lines that show why")
            quoted = [locate(tree, quotation).to_json() for quotation in evidence]
        said = {"finding": finding, "decision": decision, "reason": reason, "evidence": quoted}
        self._session.add("review", said | {"verdict": verdict if decision == "downgrade" else None})
        return {"open_reviews": self._session.status()["open_reviews"]}


def _digest(token: str) -> str:
    return hashlib.sha256(token.encode(errors="replace")).hexdigest()
