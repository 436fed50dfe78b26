"""Health, and training that stores nothing."""

from typing import Literal

from fastapi import APIRouter, Response
from pydantic import BaseModel

from glassnet import __version__
from glassnet.insight.worked_step import WorkedStep
from glassnet.service import tasks
from glassnet.service.result import Result
from glassnet.training.experiment import Experiment
from glassnet.web.context import App, RawBody
from glassnet.web.responses import ready_json
from glassnet.web.schema import json_body

router = APIRouter(prefix="/api", tags=["training"])


class Health(BaseModel):
    status: Literal["ok"]
    version: str


@router.get("/health")
async def health() -> Health:
    return Health(status="ok", version=__version__)


@router.post("/train", response_model=Result, openapi_extra=json_body(Experiment, {"data": {"name": "xor"}}))
async def train(app: App, body: RawBody) -> Response:
    """Train an experiment and reply when it is done."""
    return ready_json(await app.compute(tasks.train, body))


@router.post("/step", response_model=WorkedStep, openapi_extra=json_body(tasks.StepRequest, {"point": 2}))
async def step(app: App, body: RawBody) -> Response:
    """Every number of one update: sums, activations, deltas, gradients and new weights."""
    return ready_json(await app.compute(tasks.step, body))
