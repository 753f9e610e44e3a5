"""Adapters for what 0.1.0 offered to programs that do not load Django."""

from config.lib import allowance
from config.lib.realtime import frames


class Allowance(allowance.Allowance):
    def __init__(self) -> None:
        super().__init__(frames.RATE)
