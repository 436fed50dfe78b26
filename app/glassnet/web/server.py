"""Runs the application on uvicorn."""

import logging
import signal
import socket
import webbrowser
from contextlib import suppress
from threading import Thread

import uvicorn

from glassnet.limits import LIMITS
from glassnet.messages import Problem, say
from glassnet.service.run_store import RunStore
from glassnet.web.app import create_app
from glassnet.web.config import Config
from glassnet.web.services import teacher_secret


def serve(config: Config, open_browser: bool) -> None:
    family = socket.AF_INET6 if ":" in config.host else socket.AF_INET
    try:
        listener = socket.create_server((config.host, config.port), family=family, backlog=1024)
    except OSError as error:
        raise Problem("cannot_listen", host=config.host, port=str(config.port), reason=str(error)) from None
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)  # connections inherit it
    host = "localhost" if config.host in ("0.0.0.0", "::") else config.host
    url = f"http://{f'[{host}]' if ':' in host else host}:{listener.getsockname()[1]}"
    RunStore(config.data_dir).close()  # a folder that cannot be used is reported before anything starts
    teacher_url = f"{(config.public_url or url).rstrip('/')}/teacher#{teacher_secret(config.data_dir)}"
    print(say("cli.serving", url=url), say("cli.teacher", url=teacher_url), sep="\n", flush=True)
    if open_browser:
        Thread(target=webbrowser.open, args=(url,), daemon=True).start()
    logging.getLogger("python_multipart").setLevel(logging.ERROR)  # the sender is told what was malformed
    settings = uvicorn.Config(
        create_app(config),
        log_level="warning",
        ws_max_size=LIMITS.max_message_bytes,
        ws_per_message_deflate=False,  # it costs milliseconds of event loop per frame
        timeout_graceful_shutdown=3,
    )
    signal.signal(signal.SIGTERM, signal.default_int_handler)  # uvicorn passes it on once it has shut down
    with suppress(KeyboardInterrupt):
        uvicorn.Server(settings).run([listener])
