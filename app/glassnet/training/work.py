"""How much computing a run takes, counted in rows × parameters."""

from glassnet.training.setup import Setup

TURN_WORK = 25_000_000  # between two chances to pause: a few milliseconds
LAYER_OVERHEAD = 50_000  # calling NumPy for one layer of one batch takes as long as this much arithmetic
UNIT_OVERHEAD = 30  # and an activation as long as this many weights


def batch_work(setup: Setup, rows: int) -> int:
    units = sum(layer.units for layer in setup.plan)
    return (rows + 16) * (setup.size + UNIT_OVERHEAD * units) + LAYER_OVERHEAD * (len(setup.plan) + 1)


def epoch_work(setup: Setup) -> int:
    batches = -(-setup.rows // setup.batch_size)
    measuring = batch_work(setup, setup.rows + len(setup.task.dataset.validation)) // 2
    return batches * batch_work(setup, setup.batch_size) + measuring


def epochs_per_turn(setup: Setup) -> int:
    return TURN_WORK // epoch_work(setup)
