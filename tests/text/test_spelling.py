from hypothesis import given
from hypothesis import strategies as st

from truth_git.text.spelling import Haystack, fold

LETTERS = "abB1éÉ _-\u2011.\n"
WORDS = st.lists(st.text(LETTERS, max_size=4).map(fold))


@given(st.text(LETTERS), WORDS)
def test_a_haystack_answers_as_its_folded_text_does_however_often_it_is_asked(text, asked):
    haystack, folded = Haystack(text.encode()), fold(text)
    asked = [*asked, *["absent"] * 40, *asked, *(folded[at : at + 3] for at in range(len(folded)))]
    assert [each in haystack for each in asked] == [each in folded for each in asked]


@given(st.text(LETTERS), WORDS)
def test_a_haystack_gives_each_line_that_holds_a_word_once(text, asked):
    haystack, rows = Haystack(text.encode()), fold(text).split("\n")
    for word in (word for word in asked if word and "\n" not in word):
        assert haystack.lines_holding(word) == [number for number, row in enumerate(rows, 1) if word in row]
