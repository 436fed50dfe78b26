"""Background runs and sweeps. A job is a document under its subject, so the queue survives a restart."""

from dataclasses import replace
from time import perf_counter

from pydantic import TypeAdapter

from glassnet.insight.maps import MapRenderer
from glassnet.insight.plane import make_plane
from glassnet.limits import LIMITS
from glassnet.messages import Problem
from glassnet.service.run_store import RunStore, expiry, summarise_run
from glassnet.service.training import checked, in_slices
from glassnet.store.documents import Record, in_parts, new_id
from glassnet.sweeps.plan import plan, read_sweep
from glassnet.sweeps.ranking import Standing, rank
from glassnet.sweeps.stack import Outcome
from glassnet.training.experiment import read_experiment

SAVE_INTERVAL = 0.5  # seconds, or twenty times what a save takes

OUTCOMES, STANDINGS = TypeAdapter(list[Outcome]), TypeAdapter(list[Standing])


class Superseded(Exception):
    """The job was cancelled or deleted, or another process has taken it over."""


def check_room(store: RunStore, owner: str) -> None:
    jobs = store.find(kind="job")
    if (
        len(jobs) >= LIMITS.max_queued_jobs
        or sum(job.owner == owner for job in jobs) >= LIMITS.max_owner_jobs
    ):
        raise Problem("queue_full", total=LIMITS.max_queued_jobs, each=LIMITS.max_owner_jobs)


def submit_run(store: RunStore, owner: str, body: bytes, name: str | None) -> Record:
    run = checked(read_experiment(body), store.table, LIMITS.max_job_work, background=True)
    subject = store.add_run(Record("run", owner, name=name, details=summarise_run(run, "queued")), run)
    return _enqueue(store, subject, run.total_work())


def submit_sweep(store: RunStore, owner: str, body: bytes, name: str | None) -> Record:
    sweep = read_sweep(body)
    work = sum(stack.work for stack in plan(sweep, store.table))
    if work > LIMITS.max_job_work:
        raise Problem("too_much_for_a_sweep", times=float(f"{work / LIMITS.max_job_work:.2g}"))
    details = {"status": "queued", "done": 0, "runs": sweep.runs, "vary": sweep.vary, "seeds": sweep.seeds}
    subject = Record(
        "sweep", owner, name=name, details=details, needs=sweep.experiment.data.id, expires=expiry(name)
    )
    spelled = sweep.model_dump_json().encode()
    return _enqueue(store, store.add(subject, in_parts("sweep", spelled)), work)


def _enqueue(store: RunStore, subject: Record, work: int) -> Record:
    try:
        with store.transaction():
            check_room(store, subject.owner)
            return store.put(
                Record("job", subject.owner, parent=subject.id, details={"of": subject.kind, "work": work})
            )
    except Problem:
        store.delete(subject.id)
        raise


def end_job(store: RunStore, subject_id: str, **details: object) -> None:
    """Its process notices at its next save. What it had finished stays."""
    with store.transaction():
        for job in store.find(kind="job", parent=subject_id):
            subject = store.get(job.details["of"], subject_id)
            store.delete(job.id)
            store.put(replace(subject, details=subject.details | details))


def work_on(store: RunStore, job_id: str, cores: int) -> None:
    """Goes on from wherever the job had got to."""
    with store.transaction():
        jobs = [store.put(replace(job, lease=new_id())) for job in store.find(id=job_id)]
    for job in jobs:
        try:
            _train(store, job) if job.details["of"] == "run" else _sweep(store, job, cores)
        except Superseded:
            return
        except Problem as problem:
            end_job(store, str(job.parent), status="failed", message=str(problem))


def _subject(store: RunStore, job: Record, **details: object) -> Record:
    """The job's run or sweep with new details, if this process still holds it. Needs a transaction."""
    if not store.find(id=job.id, lease=job.lease):
        raise Superseded
    subject = store.get(job.details["of"], str(job.parent))
    return replace(subject, details=subject.details | details)


def _train(store: RunStore, job: Record) -> None:
    run = store.run(str(job.parent))
    renderer, due = MapRenderer(make_plane(run.state.setup.task, None)), 0.0

    def save() -> None:
        details = summarise_run(
            run, "running", renderer if renderer.plane.task is run.state.setup.task else None
        )
        with store.transaction():
            store.update_run(_subject(store, job, **details | {"status": "running"}), run)
        run.history.unsaved_from = len(run.history)

    save()
    for _ in in_slices(run, SAVE_INTERVAL):
        if (start := perf_counter()) >= due:
            save()
            due = start + 20 * (perf_counter() - start)
    with store.transaction():
        save()
        end_job(store, str(job.parent), status=run.status)


def stored_outcomes(store: RunStore, id: str, first: int = 0) -> list[list[Outcome]]:
    return [OUTCOMES.validate_json(body) for _, _, body in store.parts(id, "outcomes", first)]


def _sweep(store: RunStore, job: Record, cores: int) -> None:
    from glassnet.sweeps.spread import outcomes  # joblib is slow to import

    id = str(job.parent)
    sweep, batches = read_sweep(store.read(id, "sweep")), stored_outcomes(store, id)
    found = [outcome for batch in batches for outcome in batch]
    with store.transaction():
        store.put(_subject(store, job, status="running"))
    arrivals = outcomes(sweep, store.table, cores, done={outcome.number for outcome in found})
    for number, batch in enumerate(arrivals, len(batches)):
        found += batch
        parts = [
            ("outcomes", number, OUTCOMES.dump_json(batch)),
            ("standings", 0, STANDINGS.dump_json(rank(sweep, found))),
        ]
        with store.transaction():
            store.put(_subject(store, job, done=len(found)), parts)
    with store.transaction():
        _subject(store, job)
        end_job(store, id, status="finished")
