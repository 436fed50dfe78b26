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
    max_job_work: PositiveInt = 30_000_000_000_000
    max_sweep_runs: PositiveInt = 10_000
    max_queued_jobs: PositiveInt = 100
    max_owner_jobs: PositiveInt = 10
    max_table_bytes: PositiveInt = 50 * 2**20
    max_run_file_bytes: PositiveInt = 400 * 2**20
    max_owner_bytes: PositiveInt = 500 * 2**20
    max_unnamed_days: PositiveInt = 7
    max_class_size: PositiveInt = 200
    max_message_bytes: PositiveInt = 4 * 2**20
    max_sessions: PositiveInt = 150


LIMITS = Limits()
