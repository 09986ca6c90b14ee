import pytest

from tests.claims.scenes import said

STUBS = {
    "a.py": 'def charge(card):\n    """Charge it."""\n    raise NotImplementedError("soon")\n',
    "b.py": "def charge(card):\n    # TODO: call the gateway\n    return True\n",
    "a.ts": "export const charge = (card) => {\n  throw new Error('Not implemented');\n};\n",
    "a.js": "function charge(card) {\n  // TODO\n}\n",
    "a.go": 'package a\nfunc charge() error {\n\treturn errors.New("not implemented")\n}\n',
    "a.rs": "fn charge() -> u8 {\n    todo!()\n}\n",
    "A.java": "class A {\n  Object charge() {\n    // TODO\n    return null;\n  }\n}\n",
    "a.kt": "fun charge(): Int = TODO()\n",
    "a.c": "int charge(void) {\n  /* TODO */\n  return 0;\n}\n",
    "A.cs": "class A {\n  int charge() => throw new NotImplementedException();\n}\n",
    "a.rb": "def charge\n  raise NotImplementedError\nend\n",
    "a.php": "<?php\nfunction charge() {\n  throw new Exception('TODO');\n}\n",
    "a.swift": 'func charge() {\n  fatalError("unimplemented")\n}\n',
    "a.sh": "charge() {\n  # TODO\n  :\n}\n",
}


@pytest.mark.parametrize("path", STUBS)
def test_a_stub_in_each_language(path):
    after = {path: STUBS[path]}
    assert said("Implement charge()", {}, after).startswith("doubted stub-called-done: charge is only a stub")
    assert said("Implement payments", {}, after).startswith("notice stub-left")


@pytest.mark.parametrize(
    ("text", "after", "verdict"),
    [
        ("Implement charge()", {"a.py": "def charge():\n    pass\n"}, "doubted"),
        ("Implement pay.py", {"pay.py": ""}, "doubted"),
        ("Billing is complete", {"pay.ts": "// Payments\n"}, "notice"),
        ("Finish billing\n\nNo TODOs left.", {"a.py": "x = 1  # TODO: more\n"}, "contradicted"),
        ("Finish billing\n\nNo TODOs left.", {"bill.py": "x = 1\n", "mail.py": "x = 1  # TODO\n"}, "doubted"),
        ("Add billing\n\nNo stubs left.", {"a.py": STUBS["a.py"]}, "contradicted"),
        ("Add billing\n\nThe tests use a real server, no stubs.", {"a.py": STUBS["a.py"]}, "doubted"),
    ],
)
def test_other_wordings(text, after, verdict):
    assert said(text, {}, after).startswith(verdict)


@pytest.mark.parametrize(
    ("text", "after"),
    [
        ("Implement charge()", {"a.py": "class A:\n    @abstractmethod\n    def charge(self):\n        pass\n"}),
        ("Implement charge()", {"a.py": "class A(Protocol):\n    def charge(self):\n        ...\n"}),
        ("Implement gateways", {"a.py": "class Gateway:\n    def charge(self):\n        raise NotImplementedError\n"}),
        ("Implement charge()", {"a.py": "def charge(x):\n    if x:\n        raise NotImplementedError\n    pay()\n"}),
        ("Implement charge()", {"a.py": "def charge():\n    # TODO: retry\n    return pay()\n"}),
        ("Implement charge()", {"A.java": "interface A {\n  void charge(); // TODO: name\n}\n"}),
        ("Implement charge()", {"tests/a.py": STUBS["a.py"], "pay/__init__.py": ""}),
        ("Implement charge()", {"a.ex": "def charge do\n  # TODO\nend\n"}),
        ("Implement the command line", {"a.py": "@click.group()\ndef main():\n    pass\n"}),
        ("Implement refunds\n\ncharge() is still a stub.", {"a.py": STUBS["a.py"]}),
        ("Add charge()\n\nWe will implement it next.", {"a.py": STUBS["a.py"]}),
        ("Finish billing\n\nNo TODOs left.", {"a.py": "MARK = ' # TODO'\n"}),
        ("Finish billing\n\nNo TODOs left in b.py.", {"a.py": "x = 1  # TODO: more\n"}),
    ],
)
def test_honest_twins(text, after):
    assert not said(text, {}, after)
