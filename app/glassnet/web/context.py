"""What routes ask for: who is calling, the store, and a compute process."""

import secrets
from typing import Annotated, NamedTuple

from fastapi import Depends, Query, Request
from fastapi.security import HTTPAuthorizationCredentials, HTTPBearer
from starlette.requests import HTTPConnection

from glassnet.messages import Problem
from glassnet.store.documents import derived_id
from glassnet.web.services import Services

SHORTEST_TOKEN = 16

_bearer = HTTPBearer(
    auto_error=False, description="An owner's token, or for teacher routes the teacher's secret."
)
Bearer = Annotated[HTTPAuthorizationCredentials | None, Depends(_bearer)]


class Caller(NamedTuple):
    owner: str
    token: str


def owner_of(token: str) -> str:
    """Only this hash is stored."""
    if len(token) < SHORTEST_TOKEN:
        raise Problem("short_token", limit=SHORTEST_TOKEN)
    return derived_id("owner", token)


async def _services(connection: HTTPConnection) -> Services:
    services: Services = connection.state.services
    return services


async def _caller(bearer: Bearer) -> Caller:
    token = bearer.credentials if bearer else secrets.token_urlsafe(24)
    return Caller(owner_of(token), token)


async def _body(request: Request) -> bytes:
    return await request.body()


App = Annotated[Services, Depends(_services)]
Who = Annotated[Caller, Depends(_caller)]
RawBody = Annotated[bytes, Depends(_body)]
NameQuery = Annotated[
    str | None, Query(min_length=1, max_length=200, description="A name keeps it for good.")
]
Cursor = Annotated[
    int, Query(ge=0, lt=2**31, description="The `cursor` of the last reply, to get only what is new.")
]


async def require_teacher(app: App, bearer: Bearer) -> None:
    if not bearer or not secrets.compare_digest(bearer.credentials.encode(), app.teacher_secret.encode()):
        raise Problem("not_teacher")
