"""A class of real websocket clients on loopback, sharing the machine with a default server."""

import asyncio
import json
import secrets
from collections.abc import Iterator
from dataclasses import dataclass, field
from pathlib import Path
from time import perf_counter
from typing import Any

import numpy as np
import psutil
from websockets.asyncio.client import connect

from benchmarks.figures import Figure
from benchmarks.tables import random_csv
from tools.harness import Server, unpack

WARM_UP, WINDOW = 5, 10  # seconds
CONTROL = json.dumps({"type": "edit", "edit": {"kind": "settings", "training": {"momentum": 0}}})


@dataclass
class Student:
    experiment: dict[str, Any]
    speed: float | None
    epochs: list[int] = field(default_factory=list)  # one for each picture in the window
    waits: list[float] = field(default_factory=list)
    received: int = 0

    async def attend(self, url: str, start: float, offset: float) -> None:
        """Plays, and changes a setting every two seconds."""
        async with connect(f"{url.replace('http', 'ws')}/live", max_size=None, proxy=None) as socket:
            opening = {"experiment": self.experiment, "view": {"speed": self.speed}}
            for message in (
                {"token": secrets.token_hex(16)},
                {"type": "open", "opening": opening},
                {"type": "play"},
            ):
                await socket.send(json.dumps(message))
            sent, asked, next_control = 2, 0.0, start + 2 * offset
            while (now := perf_counter()) < start + WINDOW:
                if not asked and now >= next_control:
                    await socket.send(CONTROL)
                    sent, asked, next_control = sent + 1, now, now + 2
                payload = await asyncio.wait_for(socket.recv(decode=False), 30)
                reply = unpack(payload)
                assert reply["type"] != "refusal", reply
                if reply["type"] != "frame":
                    continue
                await socket.send("ack")
                if asked and reply["revision"] == sent:
                    self.waits.append(perf_counter() - asked)
                    asked = 0.0
                if perf_counter() >= start:
                    self.epochs.append(reply["epoch"])
                    self.received += len(payload)

    @property
    def pace(self) -> float:
        return (self.epochs[-1] - self.epochs[0]) / WINDOW


def hold_class(server: Server, students: list[Student], warm_up: float = WARM_UP) -> float:
    """Returns the server's memory in MB, all its processes together."""

    async def lesson() -> float:
        start = perf_counter() + warm_up
        await asyncio.gather(
            *(each.attend(server.url, start, n / len(students)) for n, each in enumerate(students))
        )
        parent = psutil.Process(server.process.pid)
        return float(
            sum(each.memory_info().rss for each in (parent, *parent.children(recursive=True))) / 2**20
        )

    return asyncio.run(lesson())


def seated(count: int, data: str, speed: float | None) -> list[Student]:
    return [
        Student({"data": {"name": data}, "training": {"epochs": 10**6}, "seed": n}, speed)
        for n in range(count)
    ]


def measure(folder: Path) -> Iterator[Figure]:
    for count, data, epochs, pictures in ((30, "circles", 30, 15), (100, "xor", 60, 10)):
        students = seated(count, data, speed=100)  # the page's own default
        with Server(folder) as server:
            memory = hold_class(server, students)
        name = f"{count} students on {data}"
        yield Figure(f"{name}: the slowest", min(each.pace for each in students), "epochs/s", epochs)
        yield Figure(
            f"{name}: the fewest pictures",
            min(len(each.epochs) for each in students) / WINDOW,
            "/s",
            pictures,
        )
        waits = [wait for each in students for wait in each.waits]
        yield Figure(
            f"{name}: a control, 95th percentile", 1000 * float(np.percentile(waits, 95)), "ms", at_most=100
        )
        yield Figure(
            f"{name}: the most traffic",
            max(each.received for each in students) / WINDOW / 1000,
            "KB/s",
            at_most=150,
        )
        yield Figure(f"{name}: the server", memory, "MB", at_most=1000)

    calm, crowded = seated(30, "circles", 100), seated(30, "circles", 100)
    with Server(folder) as server, server.client() as api:
        hold_class(server, calm)
        table = api.post(
            "/api/datasets", files={"file": random_csv(200_000, 100, digits=0)}, data={"task": "regression"}
        ).json()["id"]
        largest = Student({"data": {"id": table}, "model": {"hidden": [{"units": 64}] * 8}}, None)
        api.post(
            "/api/sweeps", json={"experiment": {"data": {"name": "circles"}}, "seeds": 2000}
        ).raise_for_status()
        hold_class(server, [*crowded, largest], warm_up=12)
    share = min(each.pace for each in crowded) / min(each.pace for each in calm)
    yield Figure(
        "30 students' slowest pace beside the largest network and table, and a sweep", 100 * share, "%", 50
    )
