"""The static files of the table, for templates/game/table_head.html."""

from functools import cache

from django import template

from config.lib.modules import with_imports

register = template.Library()


@register.simple_tag
def table_stylesheets() -> list[str]:
    return ["game/css/all.css"]


@register.simple_tag
@cache
def table_modules() -> list[str]:
    """Every module that the table imports. Named at once, they load in one round trip, not six."""
    return with_imports("game/js/table.js")
