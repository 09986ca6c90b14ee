"""Files are left unparsed once they could not change a verdict."""

import pytest

import truth_git
from tests.claims.scenes import edited, said

MODULES = {f"part{number}.py": f"def f{number}():\n    return 1\n" for number in range(9)}


def results(repo, text, before, after):
    repo.commit("start", before)
    return truth_git.check(text, repo.path, commit=repo.commit("next", after), record=False).results


@pytest.mark.parametrize(("size", "told"), [(3, "and 2 more"), (9, "and at least 3 more")])
def test_a_count_of_files_says_when_it_is_not_of_all(repo, size, told):
    files = dict(list(MODULES.items())[:size])
    [result] = results(repo, "Comments only", files, edited(files, "return 1", "return 2"))
    assert (result.verdict, result.reason) == ("contradicted", f"part0.py {told} also change")


def test_a_claim_of_scope_is_supported_only_once_every_file_is_compared(repo):
    commented = edited(MODULES, "def", "# Why.\ndef")
    assert [each.verdict for each in results(repo, "Comments only", MODULES, commented)] == ["supported"]
    last = commented | {"part8.py": "# The longest edit of all.\ndef f8():\n    return 2\n"}
    assert [each.verdict for each in results(repo, "Comments only", MODULES, last)] == ["contradicted"]


def test_a_skip_that_only_moves_from_another_file_weakens_nothing():
    plain, skipped = "def test_a():\n    assert f()\n", "@pytest.mark.skip\ndef test_a():\n    assert f()\n"
    before = {"test_a.py": plain, "test_b.py": skipped}
    assert "skips 1 test" in said("Fix the rounding", before, before | {"test_a.py": skipped})
    assert not said("Fix the rounding", before, {"test_a.py": skipped, "test_b.py": plain})


@pytest.mark.parametrize(("words", "verdicts"), [("`keep_days`", ["supported"]), ("`keep_days=20`", [])])
def test_an_edit_within_a_definition_does_not_bear_out_its_value(repo, words, verdicts):
    before = {"a.py": "def keep_days():\n    return 5\n"}
    found = results(repo, f"Update {words}", before, edited(before, "5", "7"))
    assert [each.verdict for each in found] == verdicts
