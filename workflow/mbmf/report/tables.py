"""Write a printed table as CSV (unrounded), Markdown and LaTeX."""

import re
from collections.abc import Sequence
from importlib import import_module
from typing import Any

import pandas as pd

from mbmf import exhibits

LATEX = str.maketrans(
    {
        **{character: f"\\{character}" for character in "&%$#_{}"},
        **{"\\": r"\textbackslash{}", "~": r"\textasciitilde{}", "^": r"\textasciicircum{}"},
        **{"<": "$<$", ">": "$>$", "|": r"\textbar{}", "[": "{[}", "]": "{]}", "*": "{*}"},
        **{"−": "$-$", "–": "--", "×": r"$\times$", "∞": r"$\infty$", "±": r"$\pm$", "\n": " "},
        **{"α": r"$\alpha$", "β": r"$\beta$", "λ": r"$\lambda$", "₁": "$_1$", "₂": "$_2$"},
        **{"“": "``", "”": "''", '"': "''"},
    }
)


def files(
    module: str,
    datasets: Sequence[str] | None,
    sample: str | None,
    label: str,
    caption: str,
    **tables: pd.DataFrame,
) -> dict[str, Any]:
    """A table module's `build` returns its numbers, and the same as they are printed.

    The printed frame's `attrs["note"]`, if it has one, ends the caption.
    """
    if sample:
        tables = {k: t[t["sample"] == sample] if "sample" in t else t for k, t in tables.items()}
    numbers, shown = exhibits.make(import_module(f"mbmf.{module}").build, tables, datasets)
    if (tables["groups"]["basis"] == "simulated").any():
        caption = f"Simulated participants. {caption}"
    caption = f"{caption} {shown.attrs.get('note', '')}".strip()
    header, rows = list(shown.columns), shown.astype(str).to_numpy().tolist()
    return {
        "csv": numbers,
        "markdown": markdown(header, rows, f"{label}. {caption}"),
        "latex": latex(header, rows, caption),
        "cells": {"header": header, "rows": rows, "caption": caption},
    }


def markdown(header: list[str], rows: list[list[str]], caption: str) -> str:
    def escape(text: str) -> str:
        return re.sub(r"([\\`*_\[\]<>|$&~])", r"\\\1", " ".join(text.split()))

    lines = [list(map(escape, header)), ["---"] * len(header), *(map(escape, r) for r in rows)]
    return f"{escape(caption)}\n\n" + "".join(f"| {' | '.join(line)} |\n" for line in lines)


def latex(header: list[str], rows: list[list[str]], caption: str) -> str:
    """A `longtable`, so that a long one breaks across pages."""

    def line(cells: list[str]) -> str:
        return " & ".join(cell.translate(LATEX) for cell in cells) + r" \\"

    return "\n".join(
        [
            r"% Needs \usepackage{booktabs,longtable}",
            r"\begingroup\scriptsize\setlength{\tabcolsep}{4pt}",
            rf"\begin{{longtable}}{{{'l' * len(header)}}}",
            rf"\caption{{{caption.translate(LATEX)}}} \\",
            *[r"\toprule", line(header), r"\midrule", r"\endfirsthead"],
            *[r"\toprule", line(header), r"\midrule", r"\endhead"],
            *map(line, rows),
            *[r"\bottomrule", r"\end{longtable}", "\\endgroup\n"],
        ]
    )
