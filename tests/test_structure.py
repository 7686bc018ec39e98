"""Promises about the code's shape and the schemas."""

import inspect

import pytest

from mbmf import two_step
from mbmf.files import PACKAGE, ROOT
from mbmf.pipeline.code import code
from mbmf.schemas import schema, task_schema


@pytest.mark.parametrize(("task", "other"), [("two_step", "grid"), ("grid", "two_step")])
def test_neither_task_imports_the_other(task, other):
    files = (PACKAGE / task).rglob("[!_]*.py")
    used = code(*(".".join(file.relative_to(PACKAGE).with_suffix("").parts) for file in files))
    assert str(PACKAGE / "stats/ttests.py") in used
    assert [file for file in used if file.startswith(str(PACKAGE / other))] == []


def keys(rules, path=()):
    """Every key of a schema, with its rule."""
    for name, rule in rules.get("properties", {}).items():
        yield (*path, name), rule
        yield from keys(rule, (*path, name))
    for inner in (rules.get("items"), rules.get("additionalProperties")):
        if isinstance(inner, dict):
            yield from keys(inner, path)


@pytest.mark.parametrize("name", ["config", "two_step", "grid"])
def test_every_key_is_described_and_documented(name):
    rules = schema(name) if name == "config" else task_schema(name)
    manual = (ROOT / "docs" / ("running.md" if name == "config" else "study-file.md")).read_text()
    for path, rule in keys(rules):
        assert rule.get("description"), path
        assert "properties" not in rule or rule["additionalProperties"] is False, path
        assert f"`{path[-1]}`" in manual, path


def test_the_api_has_the_defaults_of_a_study_file():
    rules = task_schema("two_step")["properties"]
    for function in (two_step.exclude, two_step.regress):
        for name, parameter in list(inspect.signature(function).parameters.items())[1:]:
            assert parameter.default == rules[name]["default"]
