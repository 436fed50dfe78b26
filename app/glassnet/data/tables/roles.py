"""Gives each column its role: a number or a category to learn from, a target, or left out."""

import re
from collections.abc import Sequence
from typing import Literal, NamedTuple

from glassnet.data.tables import titles
from glassnet.data.tables.cells import tidy
from glassnet.data.tables.choices import Choices
from glassnet.data.tables.columns import TextColumn
from glassnet.data.tables.unfit import Reason, numbers_the_rows, renames, why_unfit
from glassnet.messages import Notice, Problem, notice

Role = Literal["number", "category", "target", "left_out"]

LONG_SERIES = 8  # columns with one title and different numbers, such as pixel0, pixel1, …


class Roles(NamedTuple):
    of: dict[TextColumn, Role]
    notes: list[Notice]

    def having(self, *wanted: Role) -> list[TextColumn]:
        return [column for column, role in self.of.items() if role in wanted]


def assign_roles(columns: Sequence[TextColumn], choices: Choices) -> Roles:
    chosen = _chosen_roles(columns, choices)
    targets = [find_column(columns, name) for name in choices.target]
    notes: list[Notice] = []
    if not targets:
        target, notes = _likely_target(
            [each for each in columns if chosen.get(each) != "left_out"] or columns
        )
        targets = [target]
    others = [column for column in columns if column not in targets]
    if choices.features is not None:
        features = [find_column(columns, name) for name in choices.features]
        chosen = {
            each: chosen.get(each, _type_of(each)) if each in features else "left_out" for each in others
        }
    reasons = _reasons_to_leave_out([each for each in others if each not in chosen], targets, columns[0])
    if all(column in reasons or chosen.get(column) == "left_out" for column in others):
        # Numbers that are all there is to learn from are meant to be learned from.
        reasons = {each: reason for each, reason in reasons.items() if not _is_last_resort(each, reason)}
    roles: dict[TextColumn, Role] = {}
    for column in columns:
        if column in targets:
            roles[column] = "target"
        elif column in reasons:
            roles[column] = "left_out"
            notes.append(notice(f"table.left_out.{reasons[column]}", column=column.name))
        else:
            roles[column] = chosen.get(column) or _type_of(column)
    return Roles(roles, notes)


def find_column(columns: Sequence[TextColumn], name: str) -> TextColumn:
    """An exact match comes before one that differs in case or spacing."""
    exact = (column for column in columns if column.name == name)
    alike = (column for column in columns if column.name.casefold() == tidy(name).casefold())
    if found := next(exact, None) or next(alike, None):
        return found
    known = ", ".join(column.name for column in columns)
    raise Problem("no_such_column", name=name[:100], known=known[:500])


def _chosen_roles(columns: Sequence[TextColumn], choices: Choices) -> dict[TextColumn, Role]:
    listed: dict[Role, list[str]] = {
        "number": choices.numbers,
        "category": choices.text,
        "left_out": choices.left_out,
    }
    return {find_column(columns, name): role for role, names in listed.items() for name in names}


def _type_of(column: TextColumn) -> Role:
    return "number" if column.holds_numbers else "category"


def _is_last_resort(column: TextColumn, reason: Reason) -> bool:
    return reason == "renames_target" or column.holds_numbers


def _reasons_to_leave_out(
    columns: list[TextColumn], targets: list[TextColumn], first: TextColumn
) -> dict[TextColumn, Reason]:
    reasons: dict[TextColumn, Reason] = {}
    for column in columns:
        if reason := why_unfit(column):
            reasons[column] = reason
        elif column is first and numbers_the_rows(column, targets[0]):
            reasons[column] = "id"
        elif any(renames(column, target) for target in targets):
            reasons[column] = "renames_target"
    return reasons


def _likely_target(columns: Sequence[TextColumn]) -> tuple[TextColumn, list[Notice]]:
    """The last column, unless it cannot be the target and another can."""
    *earlier, last = columns
    series = _series_ending(columns)
    titled = [each for each in earlier if titles.names_a_target(each.name) and _can_be_target(each)]
    if len(series) >= (3 if titled else LONG_SERIES) and len(series) < len(columns):
        reason = "series"
    elif titled and titles.names_remarks(last.name):
        reason = "remarks"
    elif _can_be_target(last) or (last.sample and titles.names_a_target(last.name) and not titled):
        return last, []  # if it is meant as the target, it is better refused than passed over
    else:
        reason = why_unfit(last) or "constant"
    candidates = [each for each in earlier if _can_be_target(each)]
    if reason == "series":
        candidates = [each for each in candidates if each not in series]
    elif len(series) == len(columns) > LONG_SERIES:  # pixels with no header have their label first
        candidates = [each for each in candidates[:1] if each.holds_classes] or candidates
    if not candidates or len(earlier) < 2:
        return last, []
    target = (titled or candidates)[-1]
    return target, [notice(f"table.target.{reason}", column=target.name, last=last.name)]


def _can_be_target(column: TextColumn) -> bool:
    if len(set(column.sample)) < 2 and len(column.counts) < 2:
        return False
    reason = why_unfit(column)
    if reason == "sparse":  # only some rows are labelled
        return len(column.counts) <= column.counts.total() / 3 and not titles.names_remarks(column.name)
    return reason is None


def _series_ending(columns: Sequence[TextColumn]) -> list[TextColumn]:
    """The columns whose titles differ from the last one's only in their digits."""
    stems = {column: re.sub(r"\d+", "#", column.name) for column in columns}
    return [column for column in columns if stems[column] == stems[columns[-1]]]
