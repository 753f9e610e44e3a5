"""Template tags that hand data to the browser's modules."""

from functools import cache

from django import template
from django.utils.html import json_script
from django.utils.safestring import SafeString
from django.utils.translation import get_language
from django.utils.translation.trans_real import DjangoTranslation
from django.views.i18n import JSONCatalog

register = template.Library()


@register.simple_tag
def js_catalog(*apps: str) -> SafeString:
    """The translations that site/js/i18n.js reads, for these apps' modules and the site's own."""
    return _catalog(get_language(), ("config", *apps))


@cache
def _catalog(language: str, apps: tuple[str, ...]) -> SafeString:
    view = JSONCatalog()
    paths = view.get_paths(list(apps))
    view.translation = DjangoTranslation(language, domain="djangojs", localedirs=paths)
    # English is the source. Its catalogue would fall back to the site's default language.
    return json_script({} if language == "en" else view.get_catalog(), "js-catalog")
