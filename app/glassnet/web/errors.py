"""A Problem as an HTTP reply."""

from typing import Any

from starlette.requests import Request
from starlette.responses import JSONResponse

from glassnet.messages import Notice, Problem

STATUS = {"foreign_host": 403, "foreign_origin": 403}
REFUSALS: dict[int | str, dict[str, Any]] = {
    "4XX": {"model": Notice, "description": "Refused, with the reason"}
}


def problem_response(problem: Problem) -> JSONResponse:
    return JSONResponse(problem.notice.model_dump(), STATUS.get(problem.args[0], 422))


async def handle_problem(request: Request, problem: Exception) -> JSONResponse:
    assert isinstance(problem, Problem)
    return problem_response(problem)
