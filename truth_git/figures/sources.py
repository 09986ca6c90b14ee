"""Reading the files that figures are said to come from: text, Markdown, CSV and JSON."""

from __future__ import annotations

import csv
import io
import json
import os
import re
from collections.abc import Iterator
from typing import Any

from truth_git.errors import TruthError
from truth_git.figures import vocabulary
from truth_git.figures.tables import Entry, Row, is_value, likeliest_delimiter, table_entries, text_entries

LARGEST_SOURCE = 2 << 20
_AMOUNT = re.compile(r"([^\d]{0,4})(\d[\d.,' \xa0\u202f]{0,30}\d|\d)([^\d]{0,12})")
#: Marks between thousands that are never a decimal mark.
_GROUPING = re.compile(r"[' \xa0\u202f](?=\d{3}(?!\d))")
_POINT_DECIMAL = re.compile(r"\d+\.(?:\d\d?|\d{4,})|(?:0|\d{4,})\.\d+|\d+(?:,\d{3})+(?:\.\d+|,\d{3})")
_SWAP_MARKS = str.maketrans(".,", ",.")


def source_entries(path: str) -> Iterator[Entry]:
    text = _read(path)
    suffix = os.path.splitext(path)[1].lower()
    try:
        if suffix in (".json", ".jsonl", ".ndjson") or re.match(r'\s*(?:\{\s*"|\[\s*\{)', text):
            yield from json_entries(text)
        elif suffix in (".csv", ".tsv"):
            yield from table_entries(_csv_rows(text))
        else:
            yield from text_entries(text)
    except json.JSONDecodeError as error:
        raise TruthError(f"{path} is not valid JSON: {error}") from error
    except (ValueError, csv.Error, RecursionError) as error:
        raise TruthError(f"{path}: {error}") from error


def _read(path: str) -> str:
    try:
        with open(path, encoding="utf-8-sig") as file:
            text = file.read(LARGEST_SOURCE + 1)
    except OSError as error:
        raise TruthError(f"{path}: {error.strerror}") from error
    except UnicodeDecodeError:
        text = "\0"
    if "\0" in text:
        raise TruthError(f"{path} is not UTF-8 text: save it as UTF-8 text, Markdown, CSV or JSON")
    if len(text) > LARGEST_SOURCE:
        raise TruthError(f"{path} is larger than {LARGEST_SOURCE >> 20} MiB: give a summary of it, or pass it as --log")
    return text


def _csv_rows(text: str) -> list[Row]:
    declared = re.match(r'"?sep=(.)"?\n', text)
    delimiter = declared[1] if declared else likeliest_delimiter(text.split("\n", 200)[:200])
    reader = csv.reader(io.StringIO(text), delimiter=delimiter, skipinitialspace=True)
    rows = [(reader.line_num, [cell.strip() for cell in cells]) for cells in reader][bool(declared) :]
    numeric = ((line, found) for line, cells in rows for cell in cells if (found := _AMOUNT.fullmatch(cell)))
    amounts = [(line, _GROUPING.sub("", found[2])) for line, found in numeric]
    has_commas = any(_POINT_DECIMAL.fullmatch(digits.translate(_SWAP_MARKS)) for _, digits in amounts)
    has_points = any(_POINT_DECIMAL.fullmatch(digits) for _, digits in amounts)
    if has_commas == has_points and (has_commas or delimiter == ";"):
        for line, digits in amounts:
            if re.fullmatch(r"[1-9]\d{0,2}[.,]\d{3}", digits):
                raise ValueError(f"line {line}: {digits} may hold a decimal mark or a thousands mark; write it without")
    return [Row(line, [(0, _plain(cell, has_commas)) for cell in cells]) for line, cells in rows]


def _plain(cell: str, has_decimal_commas: bool) -> str:
    """A number as a spreadsheet shows it, in the one notation that `numerals_in` reads."""
    found = _AMOUNT.fullmatch(cell)
    if not found:
        return " ".join(cell.split())
    before, digits, after = found.groups()
    digits = _GROUPING.sub("", digits)
    if has_decimal_commas and re.fullmatch(r"\d+(?:\.\d{3})*(?:,\d+)?", digits):
        digits = digits.replace(".", "").replace(",", ".")
    if (before.startswith("(") and after.endswith(")")) or after == "-":
        before, after = "-" + before.removeprefix("("), after[:-1]
    return before.lstrip("'=\"") + digits + after.rstrip('"')


def json_entries(text: str) -> Iterator[Entry]:
    """One document or several in a row. Numbers stay as they are written, so that their precision is known."""
    decoder = json.JSONDecoder(parse_float=str, parse_int=str, parse_constant=lambda _: None)
    documents, at = [], 0
    while following := re.compile(r"\S").search(text, at):
        document, at = decoder.raw_decode(text, following.start())
        documents.append(document)
    return _walk(documents, (), (), "")


def _walk(node: Any, keys: tuple[str, ...], names: tuple[str, ...], place: str) -> Iterator[Entry]:
    if isinstance(node, list):
        for at, item in enumerate(node):
            yield from _walk(item, keys, names, f"{place}/{at}")
    elif isinstance(node, dict):
        naming = {key: value for key, value in node.items() if isinstance(value, str) and _names_record(key, value)}
        own = [f"({value})" if key.lower().endswith("unit") else value for key, value in naming.items()]
        for key, value in node.items():
            if key not in naming:
                yield from _walk(value, (*keys, key), (*names, *own)[-8:], f"{place}/{key}")
    elif isinstance(node, str) and is_value(node):
        series = f"column {keys}", f"row {place.rpartition('/')[0]}"
        yield Entry(node, labels=(" ".join(names), " ".join(keys)), series=series)
    elif isinstance(node, str):
        yield Entry(node, title=" ".join((*names, *keys)))


def _names_record(key: str, value: str) -> bool:
    is_key = re.search(vocabulary.ID_KEY, key)
    return bool(is_key) or (len(value) < 60 and not is_value(value) and not re.search(r"(?:\s|[一-鿿])\d", value))
