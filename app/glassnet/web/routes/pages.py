"""The HTML pages. Their URLs are relative, so they work behind a path prefix."""

import re
from functools import cache
from typing import get_args

from fastapi import APIRouter, Request
from fastapi.responses import HTMLResponse
from jinja2 import Environment, FileSystemLoader, StrictUndefined

from glassnet.assets import STATIC, TEMPLATES
from glassnet.data.generated import GATES
from glassnet.data.spec import DataName, RealName
from glassnet.data.tables.sheets import Encoding
from glassnet.engine.activations import HiddenName
from glassnet.export.formats import Format
from glassnet.lab.view import Control, Tab
from glassnet.limits import LIMITS
from glassnet.messages import Language, Value, catalogue, say
from glassnet.service.presets import presets
from glassnet.web.context import App
from glassnet.web.routes.files import PLOTLY_URL
from glassnet.web.thumbnails import thumbnails

PAGES = {
    "/": "lab",
    "/lessons": "lessons",
    "/join": "lessons",
    "/sweeps": "sweeps",
    "/saved": "saved",
    "/teacher": "teacher",
    "/docs": "docs",
}

router = APIRouter(include_in_schema=False)

_templates = Environment(
    loader=FileSystemLoader(TEMPLATES),
    autoescape=True,
    undefined=StrictUndefined,
    trim_blocks=True,
    lstrip_blocks=True,
)


def language_of(request: Request) -> Language:
    """The page's own switch first, then the browser's languages in its order."""
    wishes = [request.query_params.get("lang", ""), request.cookies.get("glassnet-language", "")]
    wishes += request.headers.get("accept-language", "").lower().split(",")
    known: tuple[Language, ...] = get_args(Language)
    return next(
        (each for wish in wishes for each in known if re.split("[-;]", wish.strip())[0] == each), "en"
    )


def modules_of(entry: str) -> list[str]:
    """Everything that a script imports at once, so the browser can fetch it all in one round."""
    found = [STATIC / "js" / entry]
    for module in found:
        imported = re.findall(
            r'^(?:import|\} from)[^"]*"(\.[^"]+)";', module.read_text(encoding="utf-8"), re.MULTILINE
        )
        found += [path for name in imported if (path := (module.parent / name).resolve()) not in found]
    return [module.relative_to(STATIC.parent).as_posix() for module in found]


@cache
def render(page: str, language: Language, public_url: str | None) -> str:
    def t(key: str, **values: Value) -> str:
        return say(key, language, **values)

    return _templates.get_template(f"{page}.html").render(
        t=t,
        page=page,
        language=language,
        modules=modules_of(f"{page}.js"),
        boot={
            "words": catalogue(language),
            "plotly": PLOTLY_URL,
            "activations": get_args(HiddenName),
            "limits": LIMITS.model_dump(),
            "public_url": public_url and f"{public_url.rstrip('/')}/",
        },
        thumbnails=thumbnails,
        gates=GATES,
        presets=presets(),
        choices={
            "data": DataName,
            "real": RealName,
            "controls": Control,
            "tabs": Tab,
            "formats": Format,
            "encodings": Encoding,
        },
        options=get_args,
    )


def serve_page(app: App, request: Request) -> HTMLResponse:
    page = render(PAGES[request.scope["route"].path], language_of(request), app.config.public_url)
    return HTMLResponse(page, headers={"Vary": "Accept-Language, Cookie", "Cache-Control": "no-cache"})


for path in PAGES:
    router.add_api_route(path, serve_page, methods=["GET", "HEAD"])
