"""The web manifest, with which a phone installs the site on its home screen."""

from django.conf import settings
from django.http import HttpRequest, JsonResponse
from django.views.decorators.cache import cache_control
from django.views.decorators.http import require_safe

_ICONS = [("192", 192, "any"), ("512", 512, "any"), ("maskable", 512, "maskable")]


@require_safe
@cache_control(max_age=24 * 3600)
def manifest(request: HttpRequest) -> JsonResponse:
    icons = [
        {
            # With no hash, or each upgrade would look like a new icon to an installed app.
            "src": f"{settings.STATIC_URL}site/images/icon-{name}.png",
            "sizes": f"{size}x{size}",
            "type": "image/png",
            "purpose": purpose,
        }
        for name, size, purpose in _ICONS
    ]
    app = {
        "id": "/",
        "name": f"{settings.SITE_NAME}: 101 Okey",
        "short_name": settings.SITE_NAME,
        "start_url": "/",
        "display": "standalone",
        "categories": ["games"],
        "background_color": "#14563c",
        "theme_color": "#38200f",
        "icons": icons,
    }
    return JsonResponse(app, content_type="application/manifest+json")
