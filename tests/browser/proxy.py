"""A small reverse proxy on loopback, as a school might put in front of Glassnet."""

import socket
import socketserver
import time
from contextlib import contextmanager, suppress
from queue import SimpleQueue
from threading import Thread


@contextmanager
def proxy(port, prefix="", delay=0.0):
    """Serves the server at `port` under `prefix`, and nothing outside it. `delay` is added each way."""

    def pump(source, target):
        held = SimpleQueue()

        def deliver():
            with suppress(OSError):
                while (item := held.get())[1]:
                    time.sleep(max(0, item[0] - time.monotonic()))
                    target.sendall(item[1])
                target.shutdown(socket.SHUT_RDWR)

        sender = Thread(target=deliver, daemon=True)
        sender.start()
        with suppress(OSError):
            while chunk := source.recv(65536):
                held.put((time.monotonic() + delay, strip_prefix(chunk)))
        held.put((0, b""))
        sender.join()

    def strip_prefix(chunk):
        method, _, rest = chunk.partition(b" ")
        if method not in (b"GET", b"POST", b"PATCH", b"DELETE"):
            return chunk
        inside = rest.startswith(f"{prefix}/".encode())
        return method + b" " + (rest[len(prefix) :] if inside else b"/outside-the-prefix" + rest)

    class Handler(socketserver.BaseRequestHandler):
        def handle(self):
            with socket.create_connection(("127.0.0.1", port)) as upstream:
                Thread(target=pump, args=(upstream, self.request), daemon=True).start()
                pump(self.request, upstream)

    with socketserver.ThreadingTCPServer(("127.0.0.1", 0), Handler) as listener:
        listener.daemon_threads = True
        Thread(target=listener.serve_forever, daemon=True).start()
        yield f"http://127.0.0.1:{listener.server_address[1]}{prefix}"
        listener.shutdown()
