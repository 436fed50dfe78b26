"""Background runs and sweeps. A job is a document under its subject, so the queue survives a restart."""

from dataclasses import replace
from time import perf_counter

from pydantic import TypeAdapter

from glassnet.insight.maps import Painter
from glassnet.insight.plane import make_plane
from glassnet.limits import LIMITS
from glassnet.messages import Problem
from glassnet.service.library import Library, expiry, glance
from glassnet.service.training import checked, in_slices
from glassnet.store.shelf import Record, in_parts, new_id
from glassnet.sweeps.plan import plan, read_sweep
from glassnet.sweeps.ranking import Standing, rank
from glassnet.sweeps.stack import Outcome
from glassnet.training.experiment import read_experiment

SAVE_INTERVAL = 0.5  # seconds, or twenty times what a save takes

OUTCOMES, STANDINGS = TypeAdapter(list[Outcome]), TypeAdapter(list[Standing])


class Superseded(Exception):
    """The job was cancelled or deleted, or another process has taken it over."""


def check_room(library: Library, owner: str) -> None:
    jobs = library.find(kind="job")
    if (
        len(jobs) >= LIMITS.max_queued_jobs
        or sum(job.owner == owner for job in jobs) >= LIMITS.max_owner_jobs
    ):
        raise Problem("queue_full", total=LIMITS.max_queued_jobs, each=LIMITS.max_owner_jobs)


def submit_run(library: Library, owner: str, body: bytes, name: str | None) -> Record:
    run = checked(read_experiment(body), library.table, LIMITS.max_job_work, background=True)
    subject = library.add_run(Record("run", owner, name=name, details=glance(run, "queued")), run)
    return _enqueue(library, subject, run.total_work())


def submit_sweep(library: Library, owner: str, body: bytes, name: str | None) -> Record:
    sweep = read_sweep(body)
    work = sum(stack.work for stack in plan(sweep, library.table))
    if work > LIMITS.max_job_work:
        raise Problem("too_much_for_a_sweep", times=float(f"{work / LIMITS.max_job_work:.2g}"))
    details = {"status": "queued", "done": 0, "runs": sweep.runs, "vary": sweep.vary, "seeds": sweep.seeds}
    subject = Record(
        "sweep", owner, name=name, details=details, needs=sweep.experiment.data.id, expires=expiry(name)
    )
    spelled = sweep.model_dump_json().encode()
    return _enqueue(library, library.add(subject, in_parts("sweep", spelled)), work)


def _enqueue(library: Library, subject: Record, work: int) -> Record:
    try:
        with library.transaction():
            check_room(library, subject.owner)
            return library.put(
                Record("job", subject.owner, parent=subject.id, details={"of": subject.kind, "work": work})
            )
    except Problem:
        library.delete(subject.id)
        raise


def end_job(library: Library, subject_id: str, **details: object) -> None:
    """Its process notices at its next save. What it had finished stays."""
    with library.transaction():
        for job in library.find(kind="job", parent=subject_id):
            subject = library.get(job.details["of"], subject_id)
            library.delete(job.id)
            library.put(replace(subject, details=subject.details | details))


def work_on(library: Library, job_id: str, cores: int) -> None:
    """Goes on from wherever the job had got to."""
    with library.transaction():
        jobs = [library.put(replace(job, lease=new_id())) for job in library.find(id=job_id)]
    for job in jobs:
        try:
            _train(library, job) if job.details["of"] == "run" else _sweep(library, job, cores)
        except Superseded:
            return
        except Problem as problem:
            end_job(library, str(job.parent), status="failed", message=str(problem))


def _subject(library: Library, job: Record, **details: object) -> Record:
    """The job's run or sweep with new details, if this process still holds it. Needs a transaction."""
    if not library.find(id=job.id, lease=job.lease):
        raise Superseded
    subject = library.get(job.details["of"], str(job.parent))
    return replace(subject, details=subject.details | details)


def _train(library: Library, job: Record) -> None:
    run = library.run(str(job.parent))
    painter, due = Painter(make_plane(run.state.setup.task, None)), 0.0

    def save() -> None:
        details = glance(run, "running", painter if painter.plane.task is run.state.setup.task else None)
        with library.transaction():
            library.update_run(_subject(library, job, **details | {"status": "running"}), run)
        run.history.unsaved_from = len(run.history)

    save()
    for _ in in_slices(run, SAVE_INTERVAL):
        if (start := perf_counter()) >= due:
            save()
            due = start + 20 * (perf_counter() - start)
    with library.transaction():
        save()
        end_job(library, str(job.parent), status=run.status)


def stored_outcomes(library: Library, id: str, first: int = 0) -> list[list[Outcome]]:
    return [OUTCOMES.validate_json(body) for _, _, body in library.parts(id, "outcomes", first)]


def _sweep(library: Library, job: Record, cores: int) -> None:
    from glassnet.sweeps.spread import outcomes  # joblib is slow to import

    id = str(job.parent)
    sweep, batches = read_sweep(library.read(id, "sweep")), stored_outcomes(library, id)
    found = [outcome for batch in batches for outcome in batch]
    with library.transaction():
        library.put(_subject(library, job, status="running"))
    arrivals = outcomes(sweep, library.table, cores, done={outcome.number for outcome in found})
    for number, batch in enumerate(arrivals, len(batches)):
        found += batch
        parts = [
            ("outcomes", number, OUTCOMES.dump_json(batch)),
            ("standings", 0, STANDINGS.dump_json(rank(sweep, found))),
        ]
        with library.transaction():
            library.put(_subject(library, job, done=len(found)), parts)
    with library.transaction():
        _subject(library, job)
        end_job(library, id, status="finished")
