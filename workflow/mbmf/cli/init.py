"""`mbmf init`: write a study file for some data, with the other keys as comments."""

import json
from collections.abc import Iterator, Mapping
from pathlib import Path
from typing import Any

import yaml

from mbmf import files, schemas
from mbmf.cli import locate
from mbmf.errors import MbmfError
from mbmf.reading import guess, layouts


def init(data: list[str], output: str) -> None:
    file = Path(output)
    if file.exists():
        raise MbmfError(f"{file} is there already. Choose another name with --output.")
    if file.suffix not in (".yaml", ".yml"):
        raise MbmfError(f"{file}: a study file's name ends in .yaml.")
    keys = locate.keys_for(data, file.parent)
    files.write_text(file, "\n".join(_lines(keys, file.parent)) + "\n")
    print(f"Wrote {file}. Look it over, then try `mbmf check {file}` and `mbmf run {file}`.")


def _lines(keys: Mapping[str, Any], folder: Path) -> Iterator[str]:
    rules = schemas.task_schema(keys["task"])["properties"]
    own = rules["datasets"]["additionalProperties"]["properties"]
    yield "# Paths are relative to this file. To use a key, remove the # before it."
    yield f"task: {keys['task']}\n\ndatasets:"
    for name, spec in keys["datasets"].items():
        text = yaml.safe_dump({name: spec}, sort_keys=False, allow_unicode=True)
        yield from (f"  {line}" for line in text.splitlines())
        first = layouts.find({**spec, "path": folder / spec["path"]})[0]
        if spec["format"] in ("table", "hbayesdm"):
            yield f"    # Found in the file: {', '.join(sorted(guess.headers(first)))}"
            yield f"    # Known to mbmf: {', '.join(own['columns']['properties'])}"
        yield from _offers(own, "    ")
    yield ""
    yield from _offers(rules, "")


def _offers(rules: Mapping[str, Any], indent: str) -> Iterator[str]:
    """The keys for which the schema has an example."""
    for key, rule in rules.items():
        if "examples" in rule:
            example = json.dumps(rule["examples"][0], ensure_ascii=False).replace('"', "")
            yield f"{indent}## {rule['description']}"
            yield f"{indent}# {key}: {example}"
