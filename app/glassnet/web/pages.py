"""The HTML pages. Their URLs are relative, so they work behind a path prefix."""

from typing import get_args

from fastapi import APIRouter
from fastapi.responses import HTMLResponse
from jinja2 import Environment, FileSystemLoader, StrictUndefined

from glassnet.assets import TEMPLATES
from glassnet.data.generated import GATES
from glassnet.data.spec import RealName
from glassnet.limits import LIMITS
from glassnet.live.presets import presets
from glassnet.live.view import Control, Tab
from glassnet.messages import catalogue, say
from glassnet.web.files import PLOTLY_URL
from glassnet.web.thumbnails import thumbnails

router = APIRouter(include_in_schema=False, default_response_class=HTMLResponse)

_templates = Environment(
    loader=FileSystemLoader(TEMPLATES),
    autoescape=True,
    undefined=StrictUndefined,
    trim_blocks=True,
    lstrip_blocks=True,
)


def render(template: str, **values: object) -> str:
    boot = {"words": catalogue(), "plotly": PLOTLY_URL, "limits": LIMITS.model_dump()}
    return _templates.get_template(template).render(t=say, boot=boot, **values)


@router.get("/")
def lab() -> str:
    return render(
        "lab.html",
        thumbnails=thumbnails(),
        gates=GATES,
        real_sets=get_args(RealName),
        presets=presets(),
        controls=get_args(Control),
        tabs=get_args(Tab),
    )


@router.get("/docs")
def api_docs() -> str:
    return render("docs.html")
