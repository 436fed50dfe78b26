"""An output that cannot have cross-entropy forces squared loss, but only for as long as it stays."""

from glassnet.engine.losses import CROSS_ENTROPY
from glassnet.training.choices import AUTO, ModelChoices
from glassnet.training.edits import ChangeSettings
from glassnet.training.experiment import Experiment
from glassnet.training.run import Run


def with_earlier_loss(edit: ChangeSettings, run: Run) -> ChangeSettings:
    """An edit back to such an output brings cross-entropy back with it."""
    output = edit.model.output
    if output == AUTO or output not in CROSS_ENTROPY or edit.training.loss != AUTO or not _is_forced(run):
        return edit
    return edit.model_copy(update={"training": edit.training.model_copy(update={"loss": "cross_entropy"})})


def remembering_the_loss(restart: Experiment, run: Run) -> Experiment:
    """A restart takes over the output of `run` by an edit, so that the loss can still come back."""
    output = run.state.setup.model.output
    if restart.model.output != output or not _is_forced(run):
        return restart
    return restart.model_copy(
        update={
            "model": restart.model.model_copy(update={"output": "sigmoid"}),
            "training": restart.training.model_copy(update={"loss": "cross_entropy"}),
            "edits": [ChangeSettings(kind="settings", model=ModelChoices(output=output)), *restart.edits],
        }
    )


def _is_forced(run: Run) -> bool:
    """Whether the run had cross-entropy until it was given an output that cannot."""
    setup = run.state.setup
    if setup.model.output in CROSS_ENTROPY or not setup.task.dataset.classes:
        return False
    so_far = [each for _, each in run.setups()][: run.state.edits_applied]
    losses = [each.training.loss for each in so_far if each.model.output in CROSS_ENTROPY]
    return losses[-1:] == ["cross_entropy"]
