"""The worked step of an experiment's next update, with no page."""

from pydantic import Field, TypeAdapter

from glassnet.documents import Document, Index, read
from glassnet.insight.worked_step import WorkedStep, worked_step
from glassnet.service.training import trained
from glassnet.training.descent import complete
from glassnet.training.experiment import Experiment
from glassnet.training.run import quietly


class StepRequest(Document):
    experiment: Experiment = Field(default_factory=Experiment)
    """It is trained for its `epochs` first; give 0 for the very first update."""
    point: Index | None = None
    """One training row to learn from. Null takes the next batch."""
    member: Index = 0
    """Which row of that batch to follow."""
    weight: Index = 0
    """The parameter to check by finite differences, counted layer by layer: the rows of W, then b."""


_REQUEST = TypeAdapter(StepRequest)


@quietly
def trace(request: StepRequest, most_work: int | None = None) -> WorkedStep:
    state = trained(request.experiment, most_work).state
    return complete(worked_step(state, request.point, request.member, request.weight))


def trace_json(body: bytes, most_work: int) -> str:
    return trace(read(_REQUEST, body), most_work).model_dump_json()
