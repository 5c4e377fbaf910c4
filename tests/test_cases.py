"""Questions with their right answers.

A case expects part of the answer, but each distribution whole, and exactly the rules `broken` and `assumed`.
"""

import json
from pathlib import Path

import pytest

import arbitro

CASES = [
    pytest.param(case, id=f"{file.stem}: {case['name']}")
    for file in sorted((Path(__file__).parent / "cases").glob("*.jsonl"))
    for case in map(json.loads, file.read_text(encoding="utf-8").splitlines())
]


def answer_to(question, lang):
    try:
        return arbitro.ask(question, lang=lang)
    except arbitro.ArbitroError as error:
        return error.to_data()


def compare(expected, got, tolerance, path=()):
    if isinstance(expected, dict) and not (len(path) == 2 and path[0] == "odds"):
        for key, value in expected.items():
            assert key in got, (path, key, got)
            compare(value, got[key], tolerance, (*path, key))
    elif isinstance(expected, list):
        assert len(got) == len(expected), path
        for one, other in zip(expected, got, strict=True):
            compare(one, other, tolerance, path)
    elif type(expected) in (int, float):
        assert type(got) in (int, float), path
        assert got == pytest.approx(expected, rel=tolerance, abs=1e-5), path
    else:
        assert (type(got), got) == (type(expected), expected), path


@pytest.mark.parametrize("lang", ["en", "es"])
@pytest.mark.parametrize("case", CASES)
def test_case(case, lang):
    answer = answer_to(case["question"], lang)
    unless_given = {} if "error" in case["expect"] else {"broken": [], "assumed": []}
    compare(unless_given | case["expect"], answer, case.get("tolerance", 1e-5))
    assert "error" in answer or "needs" in answer or answer["steps"]
    assert json.loads(json.dumps(answer, allow_nan=False)) == answer
