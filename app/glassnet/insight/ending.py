"""Why a run ended before its last epoch, or on other weights than its last, in plain words."""

from glassnet.insight.diagnosis import LARGE_INPUT
from glassnet.insight.symptoms import Symptoms
from glassnet.messages import Notice, notice
from glassnet.training.run import Run


def why_it_ended(run: Run) -> Notice | None:
    state, setup = run.state, run.state.setup
    if run.status == "stopped" and state.best:
        return notice("ending.stopped", epoch=state.epoch, best=state.best.epoch)
    if state.best and state.holds_best:
        return notice("ending.restored", epoch=state.epoch, best=state.best.epoch)
    if run.status != "diverged":
        return None
    cause = "unscaled" if Symptoms(run).unscaled_size > LARGE_INPUT else "rate"
    return notice(f"ending.diverged.{cause}", epoch=state.epoch + 1, rate=setup.training.learning_rate)
