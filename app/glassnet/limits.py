"""The stated limits. Each reads a variable: `max_epochs` is GLASSNET_MAX_EPOCHS."""

from pydantic import PositiveInt
from pydantic_settings import BaseSettings, SettingsConfigDict


class Limits(BaseSettings):
    model_config = SettingsConfigDict(env_prefix="GLASSNET_")

    max_layers: PositiveInt = 8
    max_units: PositiveInt = 1024
    max_page_units: PositiveInt = 64
    max_rows: PositiveInt = 200_000
    max_columns: PositiveInt = 1000
    max_cells: PositiveInt = 20_000_000
    max_classes: PositiveInt = 100
    max_epochs: PositiveInt = 1_000_000
    max_edits: PositiveInt = 10_000
    max_editable_rows: PositiveInt = 2000
    max_train_work: PositiveInt = 300_000_000_000
    max_body_bytes: PositiveInt = 50 * 2**20
    max_message_bytes: PositiveInt = 4 * 2**20
    max_sessions: PositiveInt = 200


LIMITS = Limits()
