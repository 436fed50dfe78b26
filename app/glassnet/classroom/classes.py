"""Classes, their codes and their members. Deleting a class deletes everything under it."""

import secrets
from dataclasses import replace
from typing import Any

from glassnet.classroom.course import TEACHER
from glassnet.data.tables.cells import tidy
from glassnet.limits import LIMITS
from glassnet.messages import Problem
from glassnet.service.run_store import RunStore
from glassnet.store.documents import Record, derived_id, new_id

ALPHABET = "ABCDEFGHJKMNPQRSTUVWXYZ23456789"  # nothing that is easily misread
CLASS_CODE, REJOIN_CODE, LINK_CODE = 6, 10, 20  # lengths


def normal_code(code: str) -> str:
    return "".join(character for character in code.upper() if character.isalnum())


def _add_code(store: RunStore, length: int, parent: str) -> str:
    while True:
        code = "".join(secrets.choice(ALPHABET) for _ in range(length))
        if not store.find(id=derived_id("code", code)):
            store.put(Record("code", TEACHER, derived_id("code", code), parent=parent))
            return code


def change(store: RunStore, record: Record, **details: Any) -> Record:
    with store.transaction():
        latest = store.get(record.kind, record.id)
        return store.put(replace(latest, details=latest.details | details))


def open_class(store: RunStore, name: str, address: str) -> Record:
    with store.transaction():
        room = store.put(Record("class", TEACHER, name=name))
        code, link_code = (_add_code(store, length, room.id) for length in (CLASS_CODE, LINK_CODE))
        return change(store, room, code=code, link_code=link_code, address=address, paused=False, order=None)


def send_everyone(store: RunStore, room: Record, link: str) -> Record:
    """Each member's lab opens this link once, now or when it next connects."""
    return change(store, room, order={"id": new_id(), "link": link})


def membership(store: RunStore, owner: str) -> Record | None:
    return next(iter(store.find(kind="member", owner=owner)), None)


def leave(store: RunStore, owner: str) -> None:
    """The teacher keeps the results, and the rejoin code still works."""
    with store.transaction():
        if member := membership(store, owner):
            _hand_over(store, member, new_id())


def join(store: RunStore, owner: str, code: str, nickname: str) -> Record:
    """With a class's code, as a new member. With a member's own code, in that member's place."""
    with store.transaction():
        found = store.find(id=derived_id("code", normal_code(code)), kind="code")
        if not found:
            raise Problem("wrong_code")
        target, present = store.find(id=found[0].parent)[0], membership(store, owner)
        if present and target.id in (present.id, present.parent) and tidy(nickname) in ("", present.name):
            return present
        leave(store, owner)
        if target.kind == "member":
            return _hand_over(store, target, owner)
        return _enrol(store, target, owner, tidy(nickname))


def _enrol(store: RunStore, room: Record, owner: str, nickname: str) -> Record:
    members = store.find(kind="member", parent=room.id)
    if not nickname:
        raise Problem("no_nickname")
    if nickname.casefold() in (str(member.name).casefold() for member in members):
        raise Problem("nickname_taken", name=nickname)
    if len(members) >= LIMITS.max_class_size:
        raise Problem("class_full", limit=LIMITS.max_class_size)
    member = store.put(Record("member", owner, name=nickname, parent=room.id))
    return change(store, member, code=_add_code(store, REJOIN_CODE, member.id), obeyed=None)


def _hand_over(store: RunStore, member: Record, owner: str) -> Record:
    for run in reversed(store.find(kind="run", parent=member.id)):
        store.put(replace(run, owner=owner, lease=None))
    return store.put(replace(member, owner=owner))
