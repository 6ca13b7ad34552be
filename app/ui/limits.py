"""The settings that bound a stranger's stream, whether it comes by SSH or from a board."""

from app.house.settings.config import Config
from app.terminal.stream import Limits


def limits_of(config: Config) -> Limits:
    window = (config.max_columns, config.max_rows)
    return Limits(config.paste_bytes, config.input_rate, config.idle_seconds, window)
