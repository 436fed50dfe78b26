"""Every refusal has one shape: a Notice."""

from typing import Any

from fastapi.exceptions import RequestValidationError
from starlette.exceptions import HTTPException
from starlette.requests import Request
from starlette.responses import JSONResponse

from glassnet.documents import problem_from
from glassnet.messages import Notice, Problem

STATUS = {
    "not_teacher": 401,
    "foreign_host": 403,
    "foreign_origin": 403,
    "not_yours": 403,
    "not_found": 404,
    "wrong_code": 404,
    "file_too_large": 413,
    "quota": 413,
    "queue_full": 429,
    "too_many_guesses": 429,
    "crashed": 503,
    "cannot_save": 503,
    "disk_full": 507,
}
REFUSALS: dict[int | str, dict[str, Any]] = {
    status: {"model": Notice, "description": "Refused, with the reason"} for status in ("4XX", "5XX")
}


def problem_response(problem: Problem) -> JSONResponse:
    status = STATUS.get(problem.code, 422)
    return JSONResponse(problem.notice.model_dump(), status, {"Retry-After": "10"} if status == 429 else None)


async def _problem(request: Request, error: Problem) -> JSONResponse:
    return problem_response(error)


async def _invalid(request: Request, error: RequestValidationError) -> JSONResponse:
    return problem_response(problem_from(error.errors()))


async def _http(request: Request, error: HTTPException) -> JSONResponse:
    return JSONResponse(
        Problem("http", reason=error.detail).notice.model_dump(), error.status_code, error.headers
    )


HANDLERS: dict[Any, Any] = {Problem: _problem, RequestValidationError: _invalid, HTTPException: _http}
