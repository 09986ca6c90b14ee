"""Claims about runs in Chinese, which are whole clauses such as 所有 47 个测试通过."""

from __future__ import annotations

import re
from collections.abc import Iterator

from truth_git.message.sentence import Sentence
from truth_git.runs import vocabulary as words
from truth_git.runs.claim import RunClaim

_BREAKS = r"，。；：、！（）,;:!()✅✓"
_CLAUSE = (
    rf"(?:^|(?<=[{_BREAKS}])) ?(?:{words.CHINESE_OPENERS})? ?(?P<claim>(?P<all>{words.CHINESE_ALL})?的? ?"
    r"(?:(?P<passed>\d{1,9})(?:/(?P<out_of>\d{1,9}))? ?[个個项条]? ?)?"
    rf"(?P<topic>{'|'.join(words.CHINESE_TOPICS)})?的?(?P<noun>{'|'.join(words.CHINESE_NOUNS)}) ?"
    rf"(?P<links>(?:{words.CHINESE_LINKS}){{0,3}})(?:{words.CHINESE_RESULTS}))"
    rf"了? ?(?=[{_BREAKS}.]|$)"
)
_CONDITIONS = "如果|若|确保|確保|只有|只要|之前|以前|必须|需要"


def chinese_claims(sentence: Sentence) -> Iterator[RunClaim]:
    if not any(result in sentence.text for result in words.CHINESE_RESULTS.split("|")):
        return
    for found in re.finditer(_CLAUSE, sentence.text):
        if not re.search(_CONDITIONS, sentence.text[: found.start()].rpartition("。")[2]):
            yield RunClaim(
                sentence.start + found.start("claim"),
                sentence.start + found.end("claim"),
                words.CHINESE_NOUNS[found["noun"]],
                topics=(words.CHINESE_TOPICS[found["topic"]],) if found["topic"] else (),
                passed=int(found["passed"]) if found["passed"] else None,
                out_of=int(found["out_of"]) if found["out_of"] else None,
                says_all=bool(found["all"]) or any(word in found["links"] for word in "全均都"),
            )
