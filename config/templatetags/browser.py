"""Template tags that hand data to the browser's modules."""

import re
from functools import cache
from typing import Any

from django import template
from django.utils.html import json_script
from django.utils.safestring import SafeString
from django.utils.translation import get_language
from django.utils.translation.trans_real import DjangoTranslation
from django.views.i18n import JSONCatalog

from config.lib.modules import source_of, with_imports

register = template.Library()

_SAID = re.compile(r"""gettext\(\s*(["'])(.*?)\1""")


@register.simple_tag
def js_catalog(*apps: str) -> SafeString:
    """The translations that site/js/i18n.js reads, for these apps' modules and the site's own."""
    return _catalog(get_language(), ("config", *apps))


@register.simple_tag
def js_catalog_for(*scripts: str) -> SafeString:
    """Only what these scripts and their imports say, for a page whose weight counts."""
    return _catalog_for(get_language(), scripts)


@cache
def _catalog(language: str, apps: tuple[str, ...]) -> SafeString:
    return json_script(_texts(language, apps), "js-catalog")


@cache
def _catalog_for(language: str, scripts: tuple[str, ...]) -> SafeString:
    source = "".join(map(source_of, with_imports(*scripts, later_too=True)))
    said = {text for _quote, text in _SAID.findall(source)}
    texts = _texts(language, ("config", "game", "lobby"))
    return json_script({text: texts[text] for text in texts if text in said}, "js-catalog")


def _texts(language: str, apps: tuple[str, ...]) -> dict[str, Any]:
    if language == "en":  # The source. Its catalogue would fall back to the site's default.
        return {}
    view = JSONCatalog()
    paths = view.get_paths(list(apps))
    view.translation = DjangoTranslation(language, domain="djangojs", localedirs=paths)
    return view.get_catalog()
