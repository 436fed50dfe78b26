"""Health, and training over REST."""

from collections.abc import Callable
from typing import Literal

from anyio import to_process
from fastapi import APIRouter, Request, Response
from pydantic import BaseModel

from glassnet import __version__
from glassnet.insight.worked_step import WorkedStep
from glassnet.limits import LIMITS
from glassnet.service.result import Result
from glassnet.service.trace import StepRequest, trace_json
from glassnet.service.training import train_json
from glassnet.training.experiment import Experiment
from glassnet.web.errors import REFUSALS
from glassnet.web.schema import json_body

router = APIRouter(prefix="/api", responses=REFUSALS)


class Health(BaseModel):
    status: Literal["ok"]
    version: str


@router.get("/health")
async def health() -> Health:
    return Health(status="ok", version=__version__)


@router.post("/train", response_model=Result, openapi_extra=json_body(Experiment, {"data": {"name": "xor"}}))
async def train(request: Request) -> Response:
    """Train an experiment and reply when it is done. Nothing is stored."""
    return await _compute(train_json, request)


@router.post(
    "/step",
    response_model=WorkedStep,
    openapi_extra=json_body(StepRequest, {"experiment": {"training": {"epochs": 0}}, "point": 2}),
)
async def step(request: Request) -> Response:
    """Every number of one update: sums, activations, deltas, gradients and new weights."""
    return await _compute(trace_json, request)


async def _compute(task: Callable[[bytes, int], str], request: Request) -> Response:
    reply = await to_process.run_sync(task, await request.body(), LIMITS.max_train_work, cancellable=True)
    return Response(reply, media_type="application/json")
