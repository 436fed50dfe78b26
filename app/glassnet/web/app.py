"""Puts the web application together."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

from fastapi import FastAPI
from starlette.middleware.gzip import GZipMiddleware

from glassnet import __version__
from glassnet.assets import STATIC
from glassnet.limits import LIMITS
from glassnet.web.config import Config
from glassnet.web.errors import HANDLERS, REFUSALS
from glassnet.web.guard import Guard
from glassnet.web.routes import (
    datasets,
    exports,
    files,
    live,
    pages,
    runs,
    students,
    sweeps,
    teacher,
    training,
)
from glassnet.web.schema import Api
from glassnet.web.services import Services


def create_app(config: Config) -> FastAPI:
    @asynccontextmanager
    async def lifespan(app: FastAPI) -> AsyncIterator[dict[str, object]]:
        services = Services(config)
        async with services.running():
            yield {"services": services}

    app = Api(
        title="Glassnet",
        version=__version__,
        lifespan=lifespan,
        docs_url=None,
        redoc_url=None,
        redirect_slashes=False,
        servers=[{"url": "."}],
        separate_input_output_schemas=False,
        max_body_size=LIMITS.max_run_file_bytes,
        exception_handlers=HANDLERS,
        responses=REFUSALS,
    )
    for module in (pages, files, live, training, datasets, runs, exports, sweeps, students, teacher):
        app.include_router(module.router)
    app.mount("/static", files.FreshFiles(directory=STATIC))
    app.mount(
        "/vendor/swagger", files.FreshFiles(directory=files.package_folder("fastapi_offline") / "static")
    )
    app.add_middleware(GZipMiddleware, compresslevel=3)
    app.add_middleware(Guard, config=config)
    return app
