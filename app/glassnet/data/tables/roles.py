"""Gives each column its role: a number or a category to learn from, a target, or left out."""

from collections.abc import Sequence
from typing import Literal, NamedTuple

from glassnet.data.tables.cells import tidy
from glassnet.data.tables.choices import Choices
from glassnet.data.tables.columns import TextColumn
from glassnet.data.tables.target import likely_target
from glassnet.data.tables.unfit import Reason, numbers_the_rows, renames, why_unfit
from glassnet.messages import Notice, Problem, notice

Role = Literal["number", "category", "target", "left_out"]


class Roles(NamedTuple):
    of: dict[TextColumn, Role]
    notes: list[Notice]

    def having(self, *wanted: Role) -> list[TextColumn]:
        return [column for column, role in self.of.items() if role in wanted]


def assign_roles(columns: Sequence[TextColumn], choices: Choices) -> Roles:
    roles = _chosen_roles(columns, choices)
    targets, notes = _targets(columns, choices, roles)
    if choices.features is not None:
        features = [find_column(columns, name) for name in choices.features]
        roles = {
            each: roles.get(each, _type_of(each)) if each in features else "left_out" for each in columns
        }
    roles |= dict.fromkeys(targets, "target")
    undecided = [column for column in columns if column not in roles]
    reasons = _reasons_to_leave_out(undecided, targets, columns[0])
    has_an_input = len(reasons) < len(undecided) or bool({"number", "category"} & set(roles.values()))
    for column in undecided:
        reason = reasons.get(column)
        if reason and (has_an_input or not _will_do_as_the_only_input(column, reason)):
            roles[column] = "left_out"
            notes.append(notice(f"table.left_out.{reason}", column=column.name))
        else:
            roles[column] = _type_of(column)
    return Roles({column: roles[column] for column in columns}, notes)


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


def _will_do_as_the_only_input(column: TextColumn, reason: Reason) -> bool:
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
        elif len(targets) == 1 and renames(column, targets[0]):
            reasons[column] = "renames_target"
    return reasons


def _targets(
    columns: Sequence[TextColumn], choices: Choices, chosen: dict[TextColumn, Role]
) -> tuple[list[TextColumn], list[Notice]]:
    if choices.target:
        return [find_column(columns, name) for name in choices.target], []
    target, notes = likely_target([each for each in columns if chosen.get(each) != "left_out"] or columns)
    return [target], notes
