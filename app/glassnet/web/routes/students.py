"""A student's lessons and class. No route can mark a lesson as passed: only the lab's own check does."""

from typing import Annotated

from anyio import to_thread
from fastapi import APIRouter, Request
from pydantic import BaseModel, Field

from glassnet.classroom import classes
from glassnet.classroom.course import built_in, course
from glassnet.classroom.lesson import Text
from glassnet.classroom.progress import Stage, all_progress, find_pupil
from glassnet.documents import Document
from glassnet.messages import Problem
from glassnet.web.context import App, Who

router = APIRouter(prefix="/api", tags=["classroom"])


class LessonCard(BaseModel):
    id: str
    title: Text
    task: Text
    built_in: bool
    stage: Stage


class Membership(BaseModel):
    class_name: str
    nickname: str
    rejoin_code: str
    called: bool = Field(
        description="The teacher has sent everyone somewhere, and this student has yet to go."
    )


class Me(BaseModel):
    lessons: list[LessonCard]
    membership: Membership | None
    token: str


class Joining(Document):
    code: Annotated[str, Field(max_length=40)]
    """A class code, or a personal rejoin code."""
    nickname: Annotated[str, Field(max_length=30)] = ""


@router.get("/me")
def me(app: App, who: Who) -> Me:
    with app.store.transaction(write=False):
        pupil, membership = find_pupil(app.store, who.owner), None
        stages = {id: progress.stage for id, progress in all_progress(app.store, pupil).items()}
        if member := pupil.member:
            room = app.store.get("class", str(member.parent))
            called = (room.details["order"] or {}).get("id") != member.details["obeyed"]
            membership = Membership(
                class_name=room.name, nickname=member.name, rejoin_code=member.details["code"], called=called
            )
    lessons = [
        LessonCard(
            id=id,
            title=each.title,
            task=each.task,
            built_in=id in built_in(),
            stage=stages.get(id, "not_started"),
        )
        for id, each in course(app.store).items()
    ]
    return Me(lessons=lessons, membership=membership, token=who.token)


@router.post("/membership")
async def join(app: App, who: Who, joining: Joining, request: Request) -> Me:
    address = request.client.host if request.client else ""
    guessable = len(classes.normal_code(joining.code)) < classes.LINK_CODE  # the QR code always gets in
    if guessable:
        app.guesses.check(who.owner, address)
    try:
        await to_thread.run_sync(classes.join, app.store, who.owner, joining.code, joining.nickname)
    except Problem as problem:
        if guessable and problem.code == "wrong_code":
            app.guesses.note_wrong(who.owner, address)
        raise
    app.pool.refresh()
    return await to_thread.run_sync(me, app, who)


@router.delete("/membership", status_code=204)
async def leave(app: App, who: Who) -> None:
    await to_thread.run_sync(classes.leave, app.store, who.owner)
    app.pool.refresh()
