from hypothesis import given
from hypothesis import strategies as st

from truth_git.text.spelling import Haystack, fold

LETTERS = "abB1é _-.\n"


@given(st.text(LETTERS).map(fold), st.lists(st.text(LETTERS, max_size=4)))
def test_a_haystack_answers_as_its_text_does_however_often_it_is_asked(text, asked):
    haystack = Haystack(text)
    asked = [*asked, *["absent"] * 40, *asked, *(text[at : at + 3] for at in range(len(text)))]
    assert [each in haystack for each in asked] == [each in text for each in asked]
