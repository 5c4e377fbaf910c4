"""What programs and saves can rely on. `make reference` adds new names to the list; no name ever leaves it."""

import pytest

from arbitro.referee import question_names
from tests import samples
from tools import outline, reference

RELEASED = reference.released_names()


@pytest.fixture(scope="module")
def public():
    return reference.public_names()


def outermost(names):
    return sorted(" ".join(name) for name in names if name[:-1] not in names)


def test_every_released_name_still_exists(public):
    assert outermost(RELEASED - public) == []


def test_nothing_is_public_by_accident(public):
    assert outermost(public - RELEASED) == []


def test_the_outline_loses_no_name(public):
    assert outline.read(outline.write(public)) == public


def test_every_question_has_a_sample_that_is_legal():
    assert {ask for ask, answer in samples.answers() if "result" in answer} == set(question_names())


def test_the_generated_pages_are_current():
    assert [path.name for path, text in reference.pages().items() if path.read_text(encoding="utf-8") != text] == []
