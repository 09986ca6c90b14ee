import shlex

import pytest

from truth_git.git import invocation
from truth_git.git.invocation import parse_invocation


@pytest.mark.parametrize(
    ("command", "amends"),
    [
        ("commit --amend", True),
        ("-C here -c a.b=c commit -a --am", True),
        ("commit -mtext --amend", True),
        ("commit -Sm --amend", True),
        ("commit --amend --no-amend", False),
        ("commit -m --amend", False),
        ("commit -qam --amend", False),
        ("commit --mess --amend", False),
        ("commit --author --amend", False),
        ("commit --fixup=amend:HEAD", False),
        ("commit --all -- --amend", False),
    ],
)
def test_amend(command, amends):
    assert bool(parse_invocation(command.split()).get("amend")) == amends


@pytest.mark.parametrize(
    ("command", "again"),
    [
        ("commit -vam text", "git commit -F saved -a"),
        ("-C here commit --trailer a:b -e -F - --date now -- -m", "git -C here commit -F saved --date=now -- -m"),
        ("merge --no-ff side -m text", "git commit -F saved"),
    ],
)
def test_command_to_resume(command, again):
    assert shlex.join(parse_invocation(command.split()).again_with("saved")) == again


def test_both_ways_of_reading_ancestors_agree():
    assert next(invocation._ancestors_from_psutil())[0] == next(invocation._ancestors())[0]
