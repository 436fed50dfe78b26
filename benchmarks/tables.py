"""Reading large tables, and refusing those past the limits."""

import io
import tracemalloc
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from pathlib import Path
from time import perf_counter

import numpy as np

from benchmarks.figures import Figure, rounded, seconds
from glassnet.data.tables.choices import Choices
from glassnet.data.tables.reader import read_table
from tools.harness import LiveClient, Server


def random_csv(rows: int, columns: int, digits: int = 4) -> bytes:
    x, text = np.random.RandomState(0).randn(rows, columns), io.BytesIO()
    x[:, -1] = x[:, 0] * x[:, 1] > 0
    header = ",".join(f"c{n}" for n in range(columns))
    np.savetxt(text, x if digits else np.abs(x).round(), f"%.{digits}f", ",", header=header, comments="")
    return text.getvalue()


def peak_bytes(raw: bytes) -> int:
    tracemalloc.start()
    read_table(raw, "", Choices())
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    return peak


def measure(folder: Path) -> Iterator[Figure]:
    small, large = random_csv(10_000, 30), random_csv(100_000, 30)
    with Server(folder) as server, server.client() as api, LiveClient(server.url) as lab:

        def upload(raw: bytes, status: int = 201) -> None:
            assert api.post("/api/datasets", files={"file": raw}).status_code == status

        short, long = seconds(partial(upload, small)), seconds(partial(upload, large))
        yield Figure("A 100,000 × 30 CSV, uploaded, read and stored", long, "s", at_most=3)
        yield Figure("Its time against 10,000 rows", long / short, "×", at_most=12)
        memory = peak_bytes(large)
        yield Figure(
            "Its memory against 10,000 rows",
            memory / peak_bytes(small),
            "×",
            at_most=12,
            detail=f"{rounded(memory / 2**20)} MB",
        )
        german = large.replace(b",", b";").replace(b".", b",")
        yield Figure("The same with decimal commas", seconds(partial(upload, german), 1), "s", at_most=3)

        lab.do("stop_at", epoch=10**6)
        lab.do("play")
        with ThreadPoolExecutor(1) as thread:
            uploading, arrivals = thread.submit(upload, large), [perf_counter()]
            while not uploading.done():
                lab.receive()
                arrivals.append(perf_counter())
        yield Figure(
            "A live run's longest wait for a picture meanwhile",
            1000 * float(np.diff(arrivals).max()),
            "ms",
            at_most=200,
        )
        lab.do("pause")

        too_big = [
            (bytes(60 * 2**20), 413),
            (random_csv(210_000, 20), 422),
            (random_csv(110_000, 200, 0), 422),
        ]
        slowest = max(seconds(partial(upload, *case), 1) for case in too_big)
        yield Figure("The slowest refusal: too many bytes, rows or cells", slowest, "s", at_most=1)
