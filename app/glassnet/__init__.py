"""Glassnet: a neural network you can see through."""

from importlib import import_module
from typing import TYPE_CHECKING

__version__ = "0.1.0"
__all__ = [
    "Experiment",
    "Learner",
    "Metrics",
    "Problem",
    "Result",
    "Sweep",
    "SweepResult",
    "load",
    "start",
    "sweep",
    "train",
]

if TYPE_CHECKING:
    from glassnet.messages import Problem
    from glassnet.service.python_api import Learner, load, start, sweep, train
    from glassnet.service.result import Result, SweepResult
    from glassnet.sweeps.plan import Sweep
    from glassnet.training.experiment import Experiment
    from glassnet.training.measuring import Metrics


def __getattr__(name: str) -> object:
    """The public names load on first use, so that importing the engine alone needs only NumPy."""
    if name not in __all__:
        raise AttributeError(f"module 'glassnet' has no attribute {name!r}")
    return getattr(
        import_module("glassnet.messages" if name == "Problem" else "glassnet.service.python_api"), name
    )
