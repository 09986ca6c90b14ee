"""The structured content that the tools return, which clients get as JSON Schema."""

from typing import Any

from pydantic import BaseModel, ConfigDict, Field

from truth_git.report import Verdict


class _Open(BaseModel):
    model_config = ConfigDict(extra="allow")


class ResultShape(_Open):
    source: str
    start: int
    end: int
    text: str
    kind: str
    rule: str
    verdict: Verdict
    reason: str
    evidence: list[dict[str, Any]]
    hint: str | None


class NoticeShape(_Open):
    rule: str
    reason: str
    evidence: list[dict[str, Any]]


class ReportShape(_Open):
    base: str | None
    tree: str | None
    results: list[ResultShape]
    notices: list[NoticeShape]
    summary: str
    not_checked: list[str] = Field(description="The listed claims that were not understood, and so not checked.")
