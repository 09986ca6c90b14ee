import os
import random
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor

import psutil
import pytest

from tests.syntax.test_definitions import CASES
from truth_git.evidence.syntax import Parsed, outline, packed_outline, unpack_outline
from truth_git.evidence.syntax.worker import Worker

PRELUDE = "import os, sys\nfrom truth_git.evidence.syntax import outline\n"
NAME = "outline('a.py', b'{} = 1').definitions[0].name"


def python(program, **options):
    done = subprocess.run([sys.executable, "-c", PRELUDE + program], capture_output=True, timeout=30, **options)
    assert done.stderr == b""
    return done.stdout.decode().split()


def test_a_crash_costs_one_file_and_leaves_no_trace(tmp_path):
    nested = "''.join(' ' * depth + 'a:\\n' for depth in range(1300)).encode()"
    program = f"print(outline('a.yaml', {nested}), {NAME.format('after')})"
    assert python(program, cwd=tmp_path) == ["None", "after"]
    assert not list(tmp_path.iterdir())


def test_a_file_that_crashed_the_parser_is_not_tried_again():
    file = Parsed("a.yaml", "".join(" " * depth + "a:\n" for depth in range(1300)).encode())
    assert file.definitions_on([1]) == []
    assert Parsed("a.py", b"x = 1").is_complete
    children = psutil.Process().children()
    assert (file.definitions_on([2]), file.surface, file.is_complete, file.outline) == ([], (), None, None)
    assert psutil.Process().children() == children


def test_a_slow_parse_is_stopped():
    worker = Worker(deadline=0.3)
    assert packed_outline("A.java", b"a<" * 200_000, worker) is None
    assert packed_outline("A.java", b"class A {}", worker)
    worker.stop()


def test_a_child_that_died_while_idle_costs_nothing():
    others, worker = psutil.Process().children(), Worker()
    assert packed_outline("a.py", b"x = 1", worker)
    (child,) = [each for each in psutil.Process().children() if each not in others]
    child.kill()
    child.wait()
    assert packed_outline("a.py", b"y = 1", worker)
    worker.stop()


def test_threads_get_their_own_answers():
    with ThreadPoolExecutor(4) as pool:
        found = pool.map(lambda number: outline("a.py", f"x = {number}".encode()), range(60))
    assert [each.definitions[0].value for each in found] == [str(number) for number in range(60)]


def test_the_caller_never_loads_the_parser():
    assert python(f"print({NAME.format('x')}, 'tree_sitter' in sys.modules)") == ["x", "False"]


def test_without_fork_the_current_folder_is_not_imported_from(tmp_path):
    (tmp_path / "tree_sitter.py").write_text("raise SystemExit")
    assert python(f"vars(os).pop('fork', None)\nprint({NAME.format('x')})", cwd=tmp_path) == ["x"]


@pytest.mark.skipif(not hasattr(os, "fork"), reason="needs fork")
class TestForked:
    def test_the_child_holds_no_pipe_of_its_parent(self):
        program = f"reader, writer = os.pipe()\n{NAME.format('x')}\nos.close(writer)\nprint(os.read(reader, 1))"
        assert python(program) == ["b''"]

    def test_a_fork_of_the_caller_has_a_child_of_its_own(self):
        program = f"""
{NAME.format("first")}
if os.fork() == 0:
    print({NAME.format("forked")}, flush=True)
    sys.exit()
os.wait()
print({NAME.format("parent")})"""
        assert python(program) == ["forked", "parent"]


@pytest.mark.parametrize("path", ["tests/test_a.py", "a.js", "a_test.go", "a.rs", "a.c", "a.yaml", "a.toml"])
def test_earlier_versions_of_a_file_do_not_change_its_outline(path):
    chance, seasoned = random.Random(path), Worker()
    original = CASES[path][0].splitlines(keepends=True) * 3
    for _ in range(6):
        lines = [*original]
        for _ in range(2):
            at = chance.randrange(len(lines))
            lines[at : at + chance.randrange(2)] = chance.choice([["\n", "\n"], [lines[at].replace("1", "77")], []])
        source, fresh = "".join(lines).encode(), Worker()
        assert unpack_outline(packed_outline(path, source, seasoned)) == unpack_outline(
            packed_outline(path, source, fresh)
        )
        fresh.stop()
    seasoned.stop()
