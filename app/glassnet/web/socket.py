"""The live websocket. It only relays: the session itself is in a compute process."""

import asyncio
from contextlib import suppress

from fastapi import APIRouter, WebSocket, WebSocketDisconnect

from glassnet.live.pool import Pool, Seat
from glassnet.live.replies import Refusal, Welcome
from glassnet.live.wire import pack
from glassnet.live.worker import Order
from glassnet.messages import Problem

MOST_UNSENT = 512  # replies; acknowledgements keep a page that reads far below this

router = APIRouter()


@router.websocket("/live")
async def live(socket: WebSocket, session: str | None = None) -> None:
    pool: Pool = socket.state.pool
    outbox: asyncio.Queue[bytes | None] = asyncio.Queue()

    def listen(payload: bytes | None) -> None:
        if outbox.qsize() <= MOST_UNSENT:
            outbox.put_nowait(payload if outbox.qsize() < MOST_UNSENT else None)

    await socket.accept()
    try:
        seat = pool.connect(session, listen)
    except Problem as problem:
        await socket.send_bytes(pack(Refusal(type="refusal", problem=problem.notice)))
        await socket.close(1013)
        return
    listen(pack(Welcome(type="welcome", session=seat.key, resumed=seat.key == session)))
    sender = asyncio.create_task(_send_all(socket, outbox))
    try:
        await _receive_all(socket, seat)
    finally:
        sender.cancel()
        pool.disconnect(seat)


async def _send_all(socket: WebSocket, outbox: asyncio.Queue[bytes | None]) -> None:
    with suppress(WebSocketDisconnect, RuntimeError):  # the page has gone
        while (payload := await outbox.get()) is not None:
            await socket.send_bytes(payload)
        await socket.close(1012)


async def _receive_all(socket: WebSocket, seat: Seat) -> None:
    while (event := await socket.receive())["type"] == "websocket.receive":
        await seat.process.send(Order("message", seat.key, event.get("text") or event.get("bytes") or ""))
