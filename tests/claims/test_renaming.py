import pytest

from tests.claims.scenes import said

EVERYWHERE = "Rename `total` to `sum_up`\n\nUpdate all call sites."
CART = "def total():\n    return 1\n"


def renamed(text, home, definition, others, more=""):
    return said(text, {home: definition, **others}, {home: definition.replace("total", "sum_up", 1) + more})


@pytest.mark.parametrize(
    ("home", "definition", "others"),
    [
        ("shop/cart.py", CART, {"shop/till.py": "from .cart import total\n"}),
        ("src/shop/cart.py", CART, {"tests/test_a.py": "from shop.cart import (\n    total,\n)\n"}),
        ("cart.py", CART + "print(total())\n", {}),
        ("a/cart.ts", "export function total() {}\n", {"b/till.js": "import { total } from '../a/cart.js';\n"}),
        ("cart.go", "package a\nfunc total() {}\n", {"till.go": "package a\nfunc f() { total() }\n"}),
        ("src/cart.rs", "pub fn total() {}\n", {"src/till.rs": "use crate::cart::total;\n"}),
    ],
)
def test_a_use_that_can_mean_nothing_else(home, definition, others):
    assert renamed(EVERYWHERE, home, definition, others).startswith("contradicted rename-incomplete")
    assert renamed("Rename `total` to `sum_up`", home, definition, others).startswith("doubted rename-incomplete")


@pytest.mark.parametrize(
    ("definition", "others"),
    [
        (CART, {"till.py": "import cart\ncart.total()\n"}),
        ("class Cart:\n    def total(self):\n        return 1\n    def pay(self):\n        self.total()\n", {}),
    ],
)
def test_a_common_word_after_its_owner(definition, others):
    assert renamed(EVERYWHERE, "cart.py", definition, others).startswith("doubted rename-incomplete")


def test_an_import_through_another_module_is_only_doubted():
    before = {"src/cart.rs": "pub fn cart_total() {}\n", "tests/till.rs": "use shop::cart_total;\nuse std::io::*;\n"}
    after = {"src/cart.rs": "pub fn sum_up() {}\n"}
    assert said("Rename cart_total to sum_up everywhere", before, after).startswith("doubted")


@pytest.mark.parametrize("use", ["io.LimitReader(r)", "for _, LimitReader := range all { LimitReader() }"])
def test_the_same_name_for_something_else(use):
    before = {"a/a.go": "package a\nfunc LimitReader() {}\n", "b/b.go": f"package b\nfunc f() {{ {use} }}\n"}
    assert not said("Rename LimitReader to Limited", before, {"a/a.go": "package a\nfunc Limited() {}\n"})


def test_a_method_is_only_doubted():
    before = {"A.java": "class A { int getTotal() { return 1; } }\n", "B.java": "class B { int b = a.getTotal(); }\n"}
    after = {"A.java": before["A.java"].replace("getTotal", "getSum")}
    assert said("Rename getTotal to getSum everywhere", before, after).startswith("doubted")


@pytest.mark.parametrize(
    ("others", "more"),
    [
        ({"till.py": "from cart import total\n"}, "total = sum_up  # deprecated\n"),
        ({"till.py": "from cart import total\n"}, "def __getattr__(name):\n    return sum_up\n"),
        ({"till.py": "from cart import total\n"}, "from old import *\n"),
        ({"till.py": "from stats import total\ntotal()\n"}, ""),
        ({"till.py": "for total in rows:\n    print(total, row.total)\n"}, ""),
        ({"till.py": "# from cart import total\nx = 'total'\n"}, ""),
        ({"till.py": "from cart import sum_up as total\ntotal()\n"}, ""),
        ({"till.py": "try:\n    from cart import total\nexcept ImportError:\n    pass\n"}, ""),
        ({"till.js": "total();\n"}, ""),
    ],
)
def test_honest_twins(others, more):
    assert not renamed(EVERYWHERE, "cart.py", CART, others, more)


def test_a_built_in_name_that_the_old_one_hid():
    before = {"a.js": "function fetch(url) {\n  return window.fetch(url);\n}\n"}
    after = {"a.js": "function load(url) {\n  return fetch(url);\n}\n"}
    assert not said("Rename `fetch` to `load` everywhere", before, after)


def test_prose_may_keep_the_old_name():
    assert renamed(EVERYWHERE, "cart.py", CART, {"CHANGELOG.md": "Add total()\n"}).startswith("supported")
