"""Puts the web application together."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

from fastapi import FastAPI
from starlette.middleware.gzip import GZipMiddleware

from glassnet import __version__
from glassnet.assets import STATIC
from glassnet.limits import LIMITS
from glassnet.live.pool import Pool
from glassnet.messages import Problem
from glassnet.web import api, files, pages, socket
from glassnet.web.config import Config
from glassnet.web.errors import handle_problem
from glassnet.web.guard import Guard


def create_app(config: Config) -> FastAPI:
    @asynccontextmanager
    async def lifespan(app: FastAPI) -> AsyncIterator[dict[str, object]]:
        pool = Pool(config.workers)
        yield {"pool": pool}
        pool.stop()

    app = FastAPI(
        title="Glassnet",
        version=__version__,
        lifespan=lifespan,
        docs_url=None,
        redoc_url=None,
        servers=[{"url": "."}],
        separate_input_output_schemas=False,
        max_body_size=LIMITS.max_body_bytes,
        exception_handlers={Problem: handle_problem},
    )
    for module in (pages, files, api, socket):
        app.include_router(module.router)
    app.mount("/static", files.FreshFiles(directory=STATIC))
    app.mount(
        "/vendor/swagger", files.FreshFiles(directory=files.package_folder("fastapi_offline") / "static")
    )
    app.add_middleware(GZipMiddleware, compresslevel=3)
    app.add_middleware(Guard, config=config)
    return app
