"""Writing deals as JSON Lines and CSV."""

import csv
import json
from collections.abc import Iterable
from typing import IO, Any

from dealpool.deals.deal import Deal, is_of_an_unknown_game, record_with
from dealpool.formats import FORMAT_VERSION
from dealpool.formats.rows import FIELDS

_DIGITS_A_SPREADSHEET_KEEPS = 15
_STARTS_A_FORMULA = ("=", "+", "-", "@", "\t", "\r")


def export_row(deal: Deal) -> dict[str, Any]:
    """A deal's record with every stored field. A newer release's game gets no columns or stock."""
    is_unknown = is_of_an_unknown_game(deal)
    record = record_with(deal, {}, solution=True) if is_unknown else deal.record(solution=True)
    if game := deal.own_game:  # in every row, so that a file can be sorted, split and streamed
        record |= {"rules": game.record(), "fit": game.fit}
    return record | {
        "difficulty_by_hand": deal.difficulty_by_hand,
        "grader_version": deal.grader_version,
        "format_version": FORMAT_VERSION,
        "fair_version": deal.fair_version,
        "simulated_elo": deal.simulated_elo,
        "difficulty_by_results": deal.difficulty_by_results,
    }


def write_lines(file: IO[str], lines: Iterable[str]) -> int:
    count = 0
    for line in lines:
        file.write(line + "\n")
        count += 1
    return count


def write_csv(file: IO[str], records: Iterable[dict[str, Any]]) -> int:
    writer = csv.writer(file, lineterminator="\n")
    writer.writerow(FIELDS)
    count = 0
    for record in records:
        writer.writerow([_cell(record.get(name)) for name in FIELDS])
        count += 1
    return count


def _escaped(text: str) -> str:
    """A label or title in JSON. With ; and , escaped, no part can start a cell as a formula."""
    return json.dumps(text).replace(";", r"\u003b").replace(",", r"\u002c")


def _cell(value: Any) -> Any:
    """A value as a CSV cell that a spreadsheet will not alter. Labels are escaped to ASCII."""
    if isinstance(value, list):
        return f"[{', '.join(map(_escaped, value))}]" if value else ""
    if isinstance(value, dict):  # a game's rules
        return json.dumps(value).replace(json.dumps(value["title"]), _escaped(value["title"]), 1)
    if isinstance(value, bool):
        return json.dumps(value)
    if isinstance(value, str):
        is_long_number = len(value) > _DIGITS_A_SPREADSHEET_KEEPS and value.isdigit()
        return f"'{value}" if is_long_number or value.startswith(_STARTS_A_FORMULA) else value
    return value
