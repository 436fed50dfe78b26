"""Using a stored run: its exports, and predictions on new rows."""

from anyio import to_thread
from fastapi import APIRouter, Response

from glassnet.data.dataset import Column
from glassnet.export.formats import Format
from glassnet.export.prediction_sheets import PredictionPreview
from glassnet.export.predictions import Predictions
from glassnet.messages import Language
from glassnet.service import tasks
from glassnet.web.context import App, RawBody
from glassnet.web.responses import FILE, download, ready_json
from glassnet.web.routes.datasets import Upload
from glassnet.web.schema import json_body

router = APIRouter(prefix="/api/runs/{id}", tags=["runs"])


async def _name(app: App, id: str) -> str:
    record = await to_thread.run_sync(app.store.get, "run", id)
    return str(record.name or record.details["data"].rsplit(".", 1)[0] or "glassnet")


@router.get("/export/{format}", response_class=Response, responses=FILE)
async def export(app: App, id: str, format: Format) -> Response:
    name = await _name(app, id)
    return download(await app.compute(tasks.export, id, format, name), name, format)


@router.get("/columns")
async def columns(app: App, id: str) -> list[Column]:
    """The raw columns that a new row needs."""
    return await app.compute(tasks.columns, id)


@router.post(
    "/predict", response_model=Predictions, openapi_extra=json_body(tasks.NewRows, {"rows": [[1, 0]]})
)
async def predict(app: App, id: str, body: RawBody) -> Response:
    return ready_json(await app.compute(tasks.predict, id, body))


@router.post("/predict-file", response_class=Response, responses=FILE)
async def predict_file(app: App, id: str, form: Upload, language: Language = "en") -> Response:
    """The table's own columns with the predictions added, as CSV. `language` is that of its notes."""
    body = await app.compute(tasks.predict_file, id, await form.file.read(), form.choices, language)
    return download(body, await _name(app, id), "predictions.csv")


@router.post("/predict-preview")
async def predict_preview(app: App, id: str, form: Upload, language: Language = "en") -> PredictionPreview:
    """A summary of what `predict-file` would give, and the workbook's sheets to choose from."""
    return await app.compute(tasks.predict_preview, id, await form.file.read(), form.choices, language)
