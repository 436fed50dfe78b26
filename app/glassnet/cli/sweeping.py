"""`glassnet sweep`."""

import json
import sys
from contextlib import suppress
from pathlib import Path

from glassnet.cli.flags import Flags, pairs, read_json, value_of
from glassnet.cli.terminal import INTERRUPTED, check_writable, progress_bar, rescue_file, write_whole
from glassnet.data.tables.table import Tables
from glassnet.messages import say
from glassnet.service.result import SweepResult
from glassnet.sweeps.plan import Sweep, read_sweep
from glassnet.sweeps.ranking import sweep_csv
from glassnet.sweeps.spread import outcomes
from glassnet.sweeps.stack import Outcome

MOST_LISTED = 10


def described(file: Path | None, flags: Flags, vary: list[str], seeds: int | None) -> Sweep:
    """The file holds a sweep, or just its experiment."""
    document = read_json(file)
    if not document.keys() & {"experiment", "vary", "seeds"}:
        document = {"experiment": document}
    document["experiment"] = flags.apply(document.get("experiment", {}))
    for path, text in pairs(vary).items():
        listed = value_of(f"[{text}]")
        document.setdefault("vary", {})[path] = (
            listed if isinstance(listed, list) else list(map(value_of, text.split(",")))
        )
    return read_sweep(document | ({} if seeds is None else {"seeds": seeds}))


def sweep(
    plan: Sweep, tables: Tables, cores: int | None, scheduler: str | None, export: Path | None, as_json: bool
) -> int:
    found: list[Outcome] = []
    if export:
        check_writable(export)
    with suppress(KeyboardInterrupt), progress_bar(plan.runs) as show:
        for batch in outcomes(plan, tables, cores, scheduler):
            found += batch
            show(len(found))
            if export:
                write_whole(export, sweep_csv(plan, found))
    result = SweepResult.of(plan, found)
    if found and (export or result.status == "cancelled"):
        write_whole(kept := export or rescue_file(".csv"), sweep_csv(plan, found))
        print(say("cli.wrote", file=str(kept)), file=sys.stderr)
    print(result.model_dump_json() if as_json else _summary(result))
    return (
        INTERRUPTED if result.status == "cancelled" else int(all(each.status == "diverged" for each in found))
    )


def _summary(result: SweepResult) -> str:
    validated = all(each.val_loss is not None for each in result.standings)
    heading = "cli.swept" if validated else "cli.swept_on_training"
    lines = [say(heading, done=len(result.outcomes), runs=result.runs)]
    for each in result.standings[:MOST_LISTED]:
        settings = "  ".join(f"{path}={json.dumps(value)}" for path, value in each.settings.items())
        score = "–" if each.score is None else f"{each.score:.3f}"
        lines.append(
            "  "
            + say("cli.standing", score=score, succeeded=each.succeeded, runs=each.runs, settings=settings)
        )
    if result.standings and (baseline := result.standings[0].baseline) is not None:
        lines.append(say("sweeps.baseline", baseline=f"{baseline:.3f}"))
    return "\n".join(lines)
