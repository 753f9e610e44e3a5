"""Django's PostgreSQL backend, without what a pooler such as PgBouncer cannot pass on."""

from typing import Any

from django.db.backends.postgresql import base
from django.db.backends.utils import CursorWrapper

from config.addresses import IDLE_LIMIT


class DatabaseWrapper(base.DatabaseWrapper):
    """A pooler refuses start-up options, so the limit on idle transactions is set by statements."""

    def get_connection_params(self) -> dict[str, Any]:
        parameters = super().get_connection_params()
        if parameters.get("options") == f"-c {IDLE_LIMIT}":
            del parameters["options"]
        return parameters

    def _configure_connection(self, connection: Any) -> bool:
        self._limit_idling(connection, "SESSION")
        return bool(super()._configure_connection(connection))  # type: ignore[misc]

    def _set_autocommit(self, autocommit: bool) -> None:
        super()._set_autocommit(autocommit)  # type: ignore[misc]
        if not autocommit:  # Behind a pooler, this transaction may be in another session.
            with self.wrap_database_errors:
                self._limit_idling(self.connection, "LOCAL")

    def _limit_idling(self, connection: Any, scope: str) -> None:
        name, _, value = IDLE_LIMIT.partition("=")
        options = self.settings_dict["OPTIONS"].get("options", "")
        if options == f"-c {IDLE_LIMIT}" or name not in options:  # A host's own limit stands.
            connection.execute(f"SET {scope} {name} = '{value}'")

    def chunked_cursor(self) -> CursorWrapper:
        """A cursor on the server would stay behind in one session."""
        return self.cursor()
