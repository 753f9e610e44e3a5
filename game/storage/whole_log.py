"""`LogEntry.objects` and `match.log` find packed entries too, as programs that use them expect.

Such a query reads, in place of the table, one that also has the unpacked entries of the matches
that it names. Our own code reads through `log.py` and `outlines.py`, which cost far less.
"""

import json
from typing import Any, TypeVar

from django.db.models import Manager, Model, QuerySet
from django.db.models.expressions import Col
from django.db.models.lookups import Lookup
from django.db.models.sql import Query
from django.db.models.sql.datastructures import BaseTable

from game.storage import parts

_Entry = TypeVar("_Entry", bound=Model)

_FROM_JSON = {
    "sqlite": "SELECT json_extract(value, '$[0]'), json_extract(value, '$[1]'),"
    " json_extract(value, '$[2]'), json_extract(value, '$[3]') FROM json_each(%s)",
    "postgresql": "SELECT (value->>0)::bigint, (value->>1)::integer,"
    " (value->>2)::varchar, (value->>3)::jsonb FROM json_array_elements(%s::json)",
}


class _WholeTable(BaseTable):
    def as_sql(self, compiler: Any, connection: Any) -> Any:
        # Not only the packed: any that has ended could be packed before the query runs.
        ended = self._matches_named(compiler.query).exclude(ended_at=None)
        ids = list(ended.values_list("pk", flat=True))
        if not ids:
            return super().as_sql(compiler, connection)
        rows = [(pk, *row) for pk in ids for row in parts.read(pk, parts.after(0))]
        return (
            f"(SELECT match_id, seq, kind, data FROM {self.table_name}"
            f" WHERE match_id NOT IN ({', '.join(map(str, ids))})"
            f" UNION ALL {_FROM_JSON[connection.vendor]})"
            f" {compiler.quote_name_unless_alias(self.table_alias)}",
            [json.dumps(rows)],
        )

    def _matches_named(self, query: Any) -> QuerySet[Any]:
        """Those that the query's plain conditions on the match allow. The rest is left to it."""
        link = query.model._meta.get_field("match")
        matches: QuerySet[Any] = link.related_model.objects.all()
        is_narrowing = query.where.connector == "AND" and not query.where.negated
        for condition in query.where.children if is_narrowing else ():
            if not (isinstance(condition, Lookup) and isinstance(condition.lhs, Col)):
                continue
            values = condition.rhs if isinstance(condition.rhs, list | tuple) else [condition.rhs]
            if any(hasattr(value, "resolve_expression") for value in values):
                continue
            field, table = condition.lhs.target, query.alias_map.get(condition.lhs.alias)
            if table is self and field is link:
                matches = matches.filter(**{f"pk__{condition.lookup_name}": condition.rhs})
            elif table and table.parent_alias == self.table_alias:
                name = f"{field.name}__{condition.lookup_name}"
                matches = matches.filter(**{name: condition.rhs})
        return matches


class _WholeQuery(Query):
    base_table_class = _WholeTable


class WholeLog(Manager[_Entry]):
    def get_queryset(self) -> QuerySet[_Entry]:
        return QuerySet(self.model, _WholeQuery(self.model), self._db)


class StoredRows(WholeLog[_Entry]):
    """Only what is in the table, as `dumpdata` needs. Django also makes `match.log` of this."""

    def get_queryset(self) -> QuerySet[_Entry]:
        is_of_a_match = hasattr(self, "instance")
        return super().get_queryset() if is_of_a_match else QuerySet(self.model, using=self._db)
