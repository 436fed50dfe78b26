"""Classes, their codes and their members. Deleting a class deletes everything under it."""

import secrets
from dataclasses import replace
from typing import Any

from glassnet.classroom.course import TEACHER
from glassnet.data.tables.cells import tidy
from glassnet.limits import LIMITS
from glassnet.messages import Problem
from glassnet.service.library import Library
from glassnet.store.shelf import Record, derived_id, new_id

ALPHABET = "ABCDEFGHJKMNPQRSTUVWXYZ23456789"  # nothing that is easily misread
CLASS_CODE, REJOIN_CODE, LINK_CODE = 6, 10, 20  # lengths


def normal_code(code: str) -> str:
    return "".join(character for character in code.upper() if character.isalnum())


def _add_code(library: Library, length: int, parent: str) -> str:
    while True:
        code = "".join(secrets.choice(ALPHABET) for _ in range(length))
        if not library.find(id=derived_id("code", code)):
            library.put(Record("code", TEACHER, derived_id("code", code), parent=parent))
            return code


def change(library: Library, record: Record, **details: Any) -> Record:
    with library.transaction():
        latest = library.get(record.kind, record.id)
        return library.put(replace(latest, details=latest.details | details))


def open_class(library: Library, name: str, address: str) -> Record:
    with library.transaction():
        room = library.put(Record("class", TEACHER, name=name))
        code, link_code = (_add_code(library, length, room.id) for length in (CLASS_CODE, LINK_CODE))
        return change(
            library, room, code=code, link_code=link_code, address=address, paused=False, order=None
        )


def send_everyone(library: Library, room: Record, link: str) -> Record:
    """Each member's lab opens this link once, now or when it next connects."""
    return change(library, room, order={"id": new_id(), "link": link})


def membership(library: Library, owner: str) -> Record | None:
    return next(iter(library.find(kind="member", owner=owner)), None)


def leave(library: Library, owner: str) -> None:
    """The teacher keeps the results, and the rejoin code still works."""
    with library.transaction():
        if member := membership(library, owner):
            _hand_over(library, member, new_id())


def join(library: Library, owner: str, code: str, nickname: str) -> Record:
    """With a class's code, as a new member. With a member's own code, in that member's place."""
    with library.transaction():
        found = library.find(id=derived_id("code", normal_code(code)), kind="code")
        if not found:
            raise Problem("wrong_code")
        target, present = library.find(id=found[0].parent)[0], membership(library, owner)
        if present and target.id in (present.id, present.parent) and tidy(nickname) in ("", present.name):
            return present
        leave(library, owner)
        if target.kind == "member":
            return _hand_over(library, target, owner)
        return _enrol(library, target, owner, tidy(nickname))


def _enrol(library: Library, room: Record, owner: str, nickname: str) -> Record:
    members = library.find(kind="member", parent=room.id)
    if not nickname:
        raise Problem("no_nickname")
    if nickname.casefold() in (str(member.name).casefold() for member in members):
        raise Problem("nickname_taken", name=nickname)
    if len(members) >= LIMITS.max_class_size:
        raise Problem("class_full", limit=LIMITS.max_class_size)
    member = library.put(Record("member", owner, name=nickname, parent=room.id))
    return change(library, member, code=_add_code(library, REJOIN_CODE, member.id), obeyed=None)


def _hand_over(library: Library, member: Record, owner: str) -> Record:
    for run in reversed(library.find(kind="run", parent=member.id)):
        library.put(replace(run, owner=owner, lease=None))
    return library.put(replace(member, owner=owner))
