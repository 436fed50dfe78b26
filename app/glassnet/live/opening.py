"""What a link opens: a share link, a preset, a stored run, a table, or one run of a sweep."""

from glassnet.data.spec import Data
from glassnet.lab.links import Opening, read_link
from glassnet.lab.state import Origin, Start
from glassnet.lab.view import View
from glassnet.messages import Problem
from glassnet.service.library import Library
from glassnet.service.presets import presets
from glassnet.sweeps.plan import member_experiment, read_sweep
from glassnet.training.edits import Position
from glassnet.training.experiment import Experiment
from glassnet.training.run import Run


def from_opening(library: Library, opening: Opening) -> Start:
    return Start(Run(opening.experiment, library.table), Position(opening.epoch, opening.row), opening.view)


def from_store(library: Library, id: str) -> Start:
    details, run = library.get("run", id).details, library.run(id)
    position = Position(*details.get("goal", run.position))
    return Start(run, position, View.model_validate(details.get("view", {})), details.get("last_epoch", 0))


def from_link(library: Library, fragment: str) -> Start:
    kind, _, name = fragment.partition("=")
    match kind:
        case "run":
            start = from_store(library, name)
            if library.get("run", name).details.get("lesson"):  # a copy of lesson work is free to change
                return start._replace(view=start.view.unlocked)
            return start
        case "preset" if name in presets():
            return from_opening(library, presets()[name])._replace(origin=Origin(preset=name))
        case "table":
            return from_opening(library, Opening(experiment=Experiment(data=Data(id=name[:64]))))
        case "sweep":
            return _from_sweep(library, *name.partition("/")[::2])
    start = from_opening(library, read_link(fragment))
    return start._replace(origin=Origin(link_position=start.position))


def _from_sweep(library: Library, id: str, number: str) -> Start:
    sweep = read_sweep(library.read(library.get("sweep", id).id, "sweep"))
    if number not in map(str, range(sweep.runs)):
        raise Problem("not_found")
    run = Run(member_experiment(sweep, int(number), library.table), library.table)
    return Start(run, run.end, View())
