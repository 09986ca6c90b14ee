"""Claims about runs in Chinese, which are whole clauses such as 所有 47 个测试通过."""

from __future__ import annotations

import re
from collections.abc import Iterator

from truth_git.message.sentence import Sentence
from truth_git.runs.claim import RunClaim
from truth_git.text.languages import chinese, mood_pattern

_NOUNS = {
    **dict.fromkeys(("测试用例", "测试", "測試", "用例", "单测"), "test"),
    **dict.fromkeys(("类型检查", "類型檢查"), "types"),
    **dict.fromkeys(("lint 检查", "lint", "代码检查", "静态检查"), "lint"),
    **dict.fromkeys(("编译", "編譯", "构建", "構建"), "build"),
}
_ALL = "所有|全部|全量"
_TOPICS = {
    "单元": "unit",
    "單元": "unit",
    "集成": "integration",
    "现有": "existing",
    "新增": "new",
    "回归": "regression",
}
_LINKS = "均|都|已经|已|全部|全|仍然|仍|也|运行|执行"
_RESULTS = "|".join(chinese.CUES["runs"])
#: What may stand before a claim in its clause: "locally", "verified", "and".
_OPENERS = "本地|已验证|经验证|现在|目前|并且|且"
_BREAKS = r"，。；：、！（）,;:!()✅✓"
_CLAUSE = (
    rf"(?:^|(?<=[{_BREAKS}])) ?(?:{_OPENERS})? ?(?P<claim>(?P<all>{_ALL})?的? ?"
    r"(?:(?P<passed>\d{1,9})(?:/(?P<out_of>\d{1,9}))? ?[个個项条]? ?)?"
    rf"(?P<topic>{'|'.join(_TOPICS)})?的?(?P<noun>{'|'.join(_NOUNS)}) ?"
    rf"(?P<links>(?:{_LINKS}){{0,3}})(?:{_RESULTS}))"
    rf"了? ?(?=[{_BREAKS}.]|$)"
)
_CONDITIONS = mood_pattern("condition occasion wish aim need past")


def chinese_claims(sentence: Sentence) -> Iterator[RunClaim]:
    if not any(result in sentence.text for result in chinese.CUES["runs"]):
        return
    for found in re.finditer(_CLAUSE, sentence.text):
        if not re.search(_CONDITIONS, sentence.text[: found.start()].rpartition("。")[2]):
            yield RunClaim(
                sentence.start + found.start("claim"),
                sentence.start + found.end("claim"),
                _NOUNS[found["noun"]],
                topics=(_TOPICS[found["topic"]],) if found["topic"] else (),
                passed=int(found["passed"]) if found["passed"] else None,
                out_of=int(found["out_of"]) if found["out_of"] else None,
                says_all=bool(found["all"]) or any(word in found["links"] for word in "全均都"),
            )
