"""A change with its size or direction gets the same verdict in Chinese as in English."""

import pytest

DIFFERS, WRONG_WAY, HOLDS = (
    "contradicted arithmetic-differs",
    "contradicted direction-differs",
    "supported arithmetic-holds",
)


@pytest.fixture
def said(verdicts, repo):
    return lambda text, **options: [
        each for each in verdicts(text, repo.path, **options) if each.endswith(("-differs", "arithmetic-holds"))
    ]


@pytest.mark.parametrize(
    ("expected", "english", "chinese"),
    [
        (DIFFERS, "Waste went from 50 to 40, down 45%.", "废料从 50 吨减至 40 吨，减少 45%。"),
        (DIFFERS, "45% less waste: 50 → 40", "废料减少了百分之四十五，由五十吨降到四十吨。"),
        (HOLDS, "Waste went from 50 to 40, down 20%.", "废料由50吨减至40吨，降幅为20%。"),
        (DIFFERS, "It went from 9 s to 3 s, 7x faster.", "用时从 9 秒降到 3 秒，快了 7 倍。"),
        (HOLDS, "It went from 9 s to 3 s, 3x faster.", "用时从 9 秒降到 3 秒，快了 3 倍。"),
        (DIFFERS, "It went from 90 s to 30 s, saving 20 s.", "用时从 90 秒缩短到 30 秒，节省了 20 秒。"),
        (HOLDS, "It went from 90 s to 30 s, saving 60 s.", "用时从 90 秒缩短到 30 秒，节省了 60 秒。"),
        (WRONG_WAY, "We increased the wait from 90 s to 30 s.", "等待从 90 秒延长至 30 秒。"),
        (WRONG_WAY, "It went from 200 ms to 100 ms, up 50%.", "用时从 200 毫秒变为 100 毫秒，增加了 50%。"),
    ],
)
def test_both_languages(said, expected, english, chinese):
    assert (said(english), said(chinese)) == ([expected], [expected])


@pytest.mark.parametrize(
    "text",
    [
        "排名从 30 上升到 12。",
        "用时从 90 秒提升到 30 秒。",
        "用时从 90 秒降到 45 秒，提升了 50%。",
        "用时从 90 秒降到 45 秒，内存下降了 10%。",
        "收入从 80 万元增至 100 万元，同比增长 40%。",
        "从 80 降到 60（下降 25%），再从 60 降到 30。",
        "覆盖率从 80% 提高到 90%，提高了 10 个百分点。",
        "用量从 80 吨降到 60 吨，下降到原来的 75%。",
        "批次从 10 降到 5，减少 300 次。",
        "温度从 -5 升至 3。",
    ],
)
def test_honest_chinese(said, text):
    assert set(said(text)) <= {HOLDS}


def test_with_a_source(said, verdicts, tmp_path):
    (tmp_path / "s.txt").write_text("The wait was 90.5 s before and 45.1 s after.\n")
    for text in ("The wait rose from 90.5 s to 45.1 s.", "等待从 90.5 秒升至 45.1 秒。"):
        assert said(text, sources="s.txt") == [WRONG_WAY]
    assert said("The wait fell from 90.5 s to 45.1 s.", sources="s.txt") == []
    for report in (
        "Sales in the target region were 93.5% higher.",
        "目标用户群体中有 93.5% 满意。",
        "计划完成率为 93.5%。",
    ):
        assert verdicts(report, sources="s.txt") == ["doubted figure-unsourced"], report
    for goal in (
        "The target is 93.5%.",
        "Target coverage: 93.5%",
        "目标覆盖率为 93.5%。",
        "计划将覆盖率提高到 93.5%。",
    ):
        assert verdicts(goal, sources="s.txt") == [], goal
