"""A small project for each runner: two tests pass, one is skipped, and a third passes unless the answer is wrong."""

from typing import NamedTuple


class Sample(NamedTuple):
    command: str
    #: ANSWER stands for 42, or for 41 in a broken project.
    files: dict[str, str]
    #: Part of the name by which the failing test is reported.
    failing: str = "answer"


PYTHON = """\
import unittest
class Sums(unittest.TestCase):
    def test_one(self): self.assertEqual(1, 1)
    def test_two(self): self.assertEqual(2, 2)
    def test_answer(self): self.assertEqual(ANSWER, 42)
    @unittest.skip("later")
    def test_later(self): pass
"""
JAVASCRIPT = """\
const assert = require('node:assert');
it('one', () => assert.equal(1, 1));
it('two', () => assert.equal(2, 2));
it('answer', () => assert.equal(ANSWER, 42));
it.skip('later', () => {});
"""
GO = {
    "go.mod": "module sums\ngo 1.19\n",
    "sums_test.go": """\
package sums
import "testing"
func TestOne(t *testing.T) {}
func TestTwo(t *testing.T) {}
func Test_answer(t *testing.T) { if ANSWER != 42 { t.Fail() } }
func TestLater(t *testing.T) { t.Skip() }
""",
    "util/util.go": "package util\n",
}
RUST = {
    "Cargo.toml": '[package]\nname = "sums"\nversion = "0.1.0"\nedition = "2021"\n',
    "Cargo.lock": 'version = 3\n\n[[package]]\nname = "sums"\nversion = "0.1.0"\n',
    "src/lib.rs": "#[test] fn one() {}\n#[test] #[ignore] fn later() {}\n",
    "tests/more.rs": "#[test] fn two() {}\n#[test] fn answer() { assert_eq!(ANSWER, 42) }\n",
}
JAVA = {
    "src/test/java/SumsTest.java": """\
import org.junit.*;
public class SumsTest {
  @Test public void one() {}
  @Test public void two() {}
  @Test public void answer() { Assert.assertEquals(42, ANSWER); }
  @Test @Ignore public void later() {}
}
"""
}
POM = """\
<project><modelVersion>4.0.0</modelVersion><groupId>g</groupId><artifactId>sums</artifactId><version>1</version>
<properties><maven.compiler.source>8</maven.compiler.source><maven.compiler.target>8</maven.compiler.target></properties>
<dependencies><dependency><groupId>org.junit.jupiter</groupId><artifactId>junit-jupiter</artifactId>
<version>5.11.4</version></dependency></dependencies><build><plugins><plugin><artifactId>maven-surefire-plugin</artifactId><version>3.5.2</version>
<dependencies><dependency><groupId>org.codehaus.plexus</groupId><artifactId>plexus-utils</artifactId>
<version>3.6.0</version></dependency></dependencies></plugin>
<plugin><artifactId>maven-compiler-plugin</artifactId><version>3.13.0</version></plugin>
<plugin><artifactId>maven-resources-plugin</artifactId><version>3.3.1</version></plugin></plugins></build></project>
"""
JUPITER = {
    path: text.replace("junit.*", "junit.jupiter.api.*").replace("Assert.", "Assertions.").replace("Ignore", "Disabled")
    for path, text in JAVA.items()
}
GRADLE = """\
plugins { id 'java' }
repositories { mavenLocal() }
dependencies { testImplementation 'junit:junit:4.13.2' }
"""
RUBY = """\
describe 'sums' do
  it('one') { expect(1).to eq 1 }
  it('two') { expect(2).to eq 2 }
  it('answer') { expect(ANSWER).to eq 42 }
  xit('later') {}
end
"""
NODE = {"sums.test.js": "const { it } = require('node:test');\n" + JAVASCRIPT}

SAMPLES = {
    "pytest": Sample("pytest", {"test_sums.py": PYTHON}),
    "pytest-qq": Sample("pytest -qq", {"test_sums.py": PYTHON}),
    "pytest-colour": Sample("pytest -v --color=yes", {"test_sums.py": PYTHON}),
    "unittest": Sample("python -m unittest", {"test_sums.py": PYTHON}),
    "jest": Sample("jest", {"package.json": "{}", "sums.test.js": JAVASCRIPT}),
    "vitest": Sample("vitest run --globals", {"package.json": "{}", "sums.test.js": JAVASCRIPT}),
    "mocha": Sample("mocha", {"test/sums.test.js": JAVASCRIPT}, ""),
    "node": Sample("node --test", NODE),
    "node-spec": Sample("node --test --test-reporter=spec", NODE),
    "go": Sample("go test -v ./...", GO),
    "go-json": Sample("go test -json ./...", GO, ""),
    "cargo": Sample("cargo test --no-fail-fast", RUST),
    "nextest": Sample("cargo nextest run --no-fail-fast", RUST),
    "maven": Sample("mvn -o -B test", JUPITER | {"pom.xml": POM}),
    "gradle": Sample("gradle --offline --no-daemon test", JAVA | {"build.gradle": GRADLE}),
    "rspec": Sample("rspec", {"spec/sums_spec.rb": RUBY}),
}


def files_of(name, *, broken):
    return {path: text.replace("ANSWER", "41" if broken else "42") for path, text in SAMPLES[name].files.items()}
