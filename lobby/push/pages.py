"""The service worker's address, and the change of language that alerts follow."""

import json

from django.conf import settings
from django.http import HttpRequest, HttpResponse
from django.views import i18n
from django.views.decorators.cache import cache_control
from django.views.decorators.http import require_safe

from config.lib import static_files
from config.lib.language import language_for
from lobby.push.devices import device_of, subscriptions_at


@require_safe
@cache_control(no_cache=True)
def service_worker(request: HttpRequest) -> HttpResponse:
    """With no hash, since a browser looks for each new version at the address of the first."""
    file = static_files.files()["lobby/js/push/worker.js"]
    named = f"SITE_NAME = {json.dumps(settings.SITE_NAME)}".encode()
    content = file.content.replace(b'SITE_NAME = "mini101"', named)
    return HttpResponse(content, content_type=file.content_type)


def set_language(request: HttpRequest) -> HttpResponse:
    response = i18n.set_language(request)
    if chosen := response.cookies.get(settings.LANGUAGE_COOKIE_NAME):
        subscriptions_at(device_of(request)).update(language=language_for(chosen.value))
    return response
