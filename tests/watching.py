"""Watches the whole suite: every rule must be cited by some answer, and every message shown must exist."""

import pytest

import arbitro
from arbitro.core.answers import Answer
from arbitro.core.language import Text, is_message

cited = set()


@pytest.fixture(autouse=True)
def _watch_answers(monkeypatch, request):
    if request.node.get_closest_marker("foreign_messages"):
        yield
        return
    to_data, worded, missing = Answer.to_data, Text._worded, set()

    def noting_rules(answer, lang):
        cited.update(step.rule for step in answer.steps)
        return to_data(answer, lang)

    def noting_gaps(text, lang):
        if not is_message(text.id):
            missing.add(text.id)
        return worded(text, lang)

    monkeypatch.setattr(Answer, "to_data", noting_rules)
    monkeypatch.setattr(Text, "_worded", noting_gaps)
    yield
    assert not missing, f"no such messages: {missing}"


def pytest_configure(config):
    config.addinivalue_line(
        "markers", "foreign_messages: shows stored messages and rules that this version never wrote"
    )


@pytest.hookimpl(optionalhook=True)
def pytest_testnodedown(node):
    cited.update(getattr(node, "workeroutput", {}).get("cited", ()))


def pytest_sessionfinish(session, exitstatus):
    config = session.config
    if hasattr(config, "workeroutput"):
        config.workeroutput["cited"] = sorted(cited)
        return
    partial = config.args_source is pytest.Config.ArgsSource.ARGS or config.option.keyword or config.option.markexpr
    if exitstatus or partial or config.option.collectonly or config.getoption("lf", False):
        return
    known = {rule["id"] for rule in arbitro.rules()}
    if cited != known:
        reporter = config.pluginmanager.get_plugin("terminalreporter")
        reporter.write_line(f"\nFAILED: never cited {sorted(known - cited)}; cited but unknown {sorted(cited - known)}")
        session.exitstatus = pytest.ExitCode.TESTS_FAILED
