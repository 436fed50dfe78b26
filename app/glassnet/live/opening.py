"""What a link opens: a share link, a preset, a stored run, a table, or one run of a sweep."""

from glassnet.data.spec import Data
from glassnet.lab.links import Opening, read_link
from glassnet.lab.state import Origin, Start
from glassnet.lab.view import View
from glassnet.messages import Problem
from glassnet.service.presets import presets
from glassnet.service.run_store import RunStore
from glassnet.sweeps.plan import member_experiment, read_sweep
from glassnet.training.edits import Position
from glassnet.training.experiment import Experiment
from glassnet.training.run import Run


def from_opening(store: RunStore, opening: Opening) -> Start:
    return Start(Run(opening.experiment, store.table), Position(opening.epoch, opening.row), opening.view)


def from_store(store: RunStore, id: str) -> Start:
    details, run = store.get("run", id).details, store.run(id)
    position = Position(*details.get("goal", run.position))
    return Start(run, position, View.model_validate(details.get("view", {})), details.get("last_epoch", 0))


def from_link(store: RunStore, fragment: str) -> Start:
    kind, _, name = fragment.partition("=")
    match kind:
        case "run":
            start = from_store(store, name)
            if store.get("run", name).details.get("lesson"):  # a copy of lesson work is free to change
                return start._replace(view=start.view.unlocked)
            return start
        case "preset" if name in presets():
            return from_opening(store, presets()[name])._replace(origin=Origin(preset=name))
        case "table":
            return from_opening(store, Opening(experiment=Experiment(data=Data(id=name[:64]))))
        case "sweep":
            return _from_sweep(store, *name.partition("/")[::2])
    start = from_opening(store, read_link(fragment))
    return start._replace(origin=Origin(link_position=start.position))


def _from_sweep(store: RunStore, id: str, number: str) -> Start:
    sweep = read_sweep(store.read(store.get("sweep", id).id, "sweep"))
    if number not in map(str, range(sweep.runs)):
        raise Problem("not_found")
    run = Run(member_experiment(sweep, int(number), store.table), store.table)
    return Start(run, run.end, View())
