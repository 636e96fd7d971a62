"""The ways in which people save one table, given as rows of cells."""

import csv
import io

import pytest


def spelt(rows, separator=",", ending="\n"):
    text = io.StringIO()
    csv.writer(text, delimiter=separator, lineterminator=ending).writerows(rows)
    return text.getvalue()


def with_decimal_commas(rows):
    cells = [[str(c).replace(".", ",") if isinstance(c, float) else c for c in row] for row in rows]
    return spelt(cells, ";")


def from_spreadsheet(rows):
    """Every row is as wide as the widest, under a title."""
    width = max(map(len, rows))
    padded = [[*row, *[""] * (width - len(row))] for row in [["Tuesday"], [], *rows, []]]
    return "\ufeff" + spelt(padded, ending="\r\n")


SAVINGS = {
    "plain": spelt,
    "tabs": lambda rows: spelt(rows, "\t"),
    "decimal commas": with_decimal_commas,
    "lower case": lambda rows: spelt(rows).lower(),
    "empty rows": lambda rows: spelt(rows, ending="\n\n"),
    "a title": lambda rows: "The second study\n" + spelt(rows),
    "a spreadsheet": from_spreadsheet,
}

each_saving = pytest.mark.parametrize("saved", SAVINGS.values(), ids=SAVINGS)
