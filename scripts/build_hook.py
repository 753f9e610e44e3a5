"""Completes a build: compiles the translations and packs the templates and the sockets' docs."""

from pathlib import Path
from typing import Any

from babel.messages.mofile import write_mo
from babel.messages.pofile import read_po
from hatchling.builders.hooks.plugin.interface import BuildHookInterface


class BuildHook(BuildHookInterface):  # type: ignore[misc]
    def initialize(self, version: str, build_data: dict[str, Any]) -> None:
        if self.target_name != "wheel":
            return
        for catalog in Path(self.root).glob("*/locale/*/LC_MESSAGES/*.po"):
            with catalog.open("rb") as source, catalog.with_suffix(".mo").open("wb") as target:
                write_mo(target, read_po(source))
        if version != "editable":
            build_data["force_include"]["templates"] = "config/templates"
            build_data["force_include"]["docs/protocol.md"] = "config/protocol.md"
