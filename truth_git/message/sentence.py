"""A sentence or list item, and how seriously it is meant."""

from typing import Literal, NamedTuple

Stance = Literal[
    # Speaks of this change.
    "asserted",
    # One of several commits that were squashed or released together. A later one may have undone it.
    "step",
    # The past, a problem, a condition or another commit.
    "background",
    # What is still to do, or what the reader should do.
    "planned",
]


class Sentence(NamedTuple):
    """Quotations, fences, questions, unticked boxes and trailers yield no sentence."""

    start: int
    #: The source from `start`, at the same length, with line breaks and Markdown emphasis as spaces and plain quotes.
    text: str
    stance: Stance
    #: The heading or lead-in line above it, in lower case.
    heading: str = ""

    @property
    def end(self) -> int:
        return self.start + len(self.text)
