"""pom.xml."""

from __future__ import annotations

import re
from collections.abc import Iterator
from xml.parsers import expat

from truth_git.evidence.outline import Dependency, Manifest

_GROUPS = {
    "dependency": "dependencies",
    "plugin": "plugin",
    "parent": "parent",
    "extension": "plugin",
    "path": "plugin",
}
_JAVA_PROPERTIES = ("java.version", "maven.compiler.release", "maven.compiler.source")


class _Element:
    def __init__(self, tag: str, line: int) -> None:
        self.tag, self.line, self.text = tag, line, ""
        self.children: list[_Element] = []

    def child(self, tag: str) -> _Element:
        return next((child for child in self.children if child.tag == tag), _Element(tag, 0))

    def descendants(self) -> Iterator[_Element]:
        for child in self.children:
            yield child
            yield from child.descendants()


def _parse(text: str) -> _Element:
    """ElementTree keeps no lines."""
    parser, stack = expat.ParserCreate(), [_Element("", 0)]

    def start(tag: str, _: object) -> None:
        stack.append(_Element(tag, parser.CurrentLineNumber))
        stack[-2].children.append(stack[-1])

    def end(_: str) -> None:
        element = stack.pop()
        element.text = element.text.strip()

    def characters(data: str) -> None:
        stack[-1].text += data

    def refuse_entity(*_: object) -> None:
        raise ValueError("entities are not read")

    parser.StartElementHandler, parser.EndElementHandler = start, end
    parser.CharacterDataHandler, parser.EntityDeclHandler = characters, refuse_entity
    try:
        parser.Parse(text, True)
    except expat.ExpatError as error:
        raise ValueError(str(error)) from error
    return stack[0].child("project")


def pom(text: str) -> Manifest:
    project = _parse(text)
    properties = {element.tag: element for element in project.child("properties").children}
    for tag in ("version", "groupId"):
        properties[f"project.{tag}"] = (
            project.child(tag) if project.child(tag).text else project.child("parent").child(tag)
        )

    def resolved(element: _Element) -> _Element | None:
        """Where the value is written out. None if that is another file, or it is put together from parts."""
        for _ in range(8):
            if reference := re.fullmatch(r"\$\{([^}]+)\}", element.text):
                element = properties.get(reference[1], element)
        return element if element.text and "${" not in element.text else None

    def dependency(element: _Element, organisation: _Element, group: str) -> Dependency:
        artifact, version = element.child("artifactId"), resolved(element.child("version"))
        owner = (resolved(organisation) or organisation).text or (
            "org.apache.maven.plugins" if group == "plugin" else ""
        )
        name = f"{owner}:{(resolved(artifact) or artifact).text}"
        return Dependency(name, version.text if version else None, (version or artifact).line, group)

    found = [
        dependency(element, element.child("groupId"), element.child("scope").text or _GROUPS[element.tag])
        for element in project.descendants()
        if element.tag in _GROUPS and element.child("artifactId").text
    ]
    java = (resolved(properties[name]) for name in _JAVA_PROPERTIES if name in properties)
    found += [Dependency("java", version.text, version.line, "java") for version in java if version][:1]
    own = dependency(project, properties["project.groupId"], "") if project.child("artifactId").text else None
    return Manifest(tuple(found), own)
