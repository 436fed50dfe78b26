"""The live websocket. It only relays: the session itself is in a compute process."""

import asyncio
from contextlib import suppress

from fastapi import APIRouter, WebSocket, WebSocketDisconnect
from pydantic import TypeAdapter

from glassnet.documents import read
from glassnet.lab.commands import Hello
from glassnet.live.pool import Seat
from glassnet.live.replies import Refusal
from glassnet.live.wire import pack
from glassnet.live.worker import Order
from glassnet.messages import Problem
from glassnet.web.context import App, owner_of

MOST_UNSENT = 512  # replies; acknowledgements keep a page that reads far below this
MESSAGES_PER_SECOND, BURST = 300, 100  # beyond this, a sender is simply read more slowly
HELLO_SECONDS = 10

router = APIRouter()
_HELLO = TypeAdapter(Hello)


@router.websocket("/live")
async def live(socket: WebSocket, app: App) -> None:
    outbox: asyncio.Queue[bytes | None] = asyncio.Queue()

    def listen(payload: bytes | None) -> None:
        if outbox.qsize() <= MOST_UNSENT:
            outbox.put_nowait(payload if outbox.qsize() < MOST_UNSENT else None)

    await socket.accept()
    try:
        hello = read(_HELLO, (await asyncio.wait_for(_next_message(socket), HELLO_SECONDS) or "")[:1000])
        seat = app.pool.connect(owner_of(hello.token), hello.session, hello.run, listen)
    except (Problem, TimeoutError) as error:
        if isinstance(error, Problem):
            listen(pack(Refusal(type="refusal", problem=error.notice)))
        listen(None)
        return await _send_all(socket, outbox)
    sender = asyncio.create_task(_send_all(socket, outbox))
    try:
        await _receive_all(socket, seat)
    finally:
        sender.cancel()
        app.pool.disconnect(seat)


async def _next_message(socket: WebSocket) -> str | bytes | None:
    event = await socket.receive()
    return (event.get("text") or event.get("bytes") or "") if event["type"] == "websocket.receive" else None


async def _send_all(socket: WebSocket, outbox: asyncio.Queue[bytes | None]) -> None:
    with suppress(WebSocketDisconnect, RuntimeError):  # the page has gone
        while (payload := await outbox.get()) is not None:
            await socket.send_bytes(payload)
        await socket.close(1012)


async def _receive_all(socket: WebSocket, seat: Seat) -> None:
    clock, earliest = asyncio.get_running_loop().time, 0.0
    while (message := await _next_message(socket)) is not None:
        seat.process.send(Order("message", seat.key, message))
        cost = 1 + len(message) / 10_000
        earliest = max(earliest, clock() - BURST / MESSAGES_PER_SECOND) + cost / MESSAGES_PER_SECOND
        if earliest > clock():
            await asyncio.sleep(earliest - clock())
