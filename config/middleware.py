"""Static files, and the choice of language and time zone."""

import re
from collections.abc import Callable

from django.conf import settings
from django.http import HttpRequest, HttpResponse, HttpResponseNotAllowed, HttpResponseNotFound
from django.middleware.locale import LocaleMiddleware
from django.utils import timezone, translation
from django.utils.cache import get_conditional_response
from django.utils.http import http_date

from config.lib import static_files
from config.lib.language import language_for
from config.lib.static_files import HASH_LENGTH, StaticFile
from config.lib.times import zone_for

_STATIC_PATH = re.compile(rf"(?:([0-9a-f]{{{HASH_LENGTH}}})/)?(.*)", re.DOTALL)
_TAKES_GZIP = re.compile(r"\bgzip\b(?!\s*;\s*q=0(?![.\d]*[1-9]))", re.IGNORECASE)
_FOR_GOOD = f"max-age={365 * 24 * 3600}, public, immutable"


class LeanHeadersMiddleware:
    """A script or a style is no page, so two of a page's headers only add to the table's weight."""

    def __init__(self, get_response: Callable[[HttpRequest], HttpResponse]) -> None:
        self.get_response = get_response

    def __call__(self, request: HttpRequest) -> HttpResponse:
        response = self.get_response(request)
        if response.get("Content-Type", "").startswith(("text/javascript", "text/css")):
            del response["Cross-Origin-Opener-Policy"], response["Referrer-Policy"]
        return response


class StaticFilesMiddleware:
    """A file under today's hash is cached for good. One under no hash is revalidated."""

    def __init__(self, get_response: Callable[[HttpRequest], HttpResponse]) -> None:
        self.get_response = get_response
        self._hash = static_files.tree_hash()
        for name, file in static_files.files().items():
            # These two are nine tenths of the bytes, and no player's page asks for them.
            if not name.startswith(("admin/", "rest_framework/")):
                file.compressed  # noqa: B018 - made now, and kept

    def __call__(self, request: HttpRequest) -> HttpResponse:
        if not request.path_info.startswith(settings.STATIC_URL):
            return self.get_response(request)
        path = request.path_info.removeprefix(settings.STATIC_URL)
        asked_hash, name = _STATIC_PATH.findall(path)[0]
        file = static_files.files().get(name)
        # A page of another version may have today's pictures, but never today's code.
        is_foreign = asked_hash not in ("", self._hash)
        if not file or (is_foreign and not file.content_type.startswith("image/")):
            return HttpResponseNotFound(headers={"Cache-Control": "no-store"})
        response = self.serve(file, request)
        if asked_hash == self._hash and response.status_code in (200, 304):
            response["Cache-Control"] = _FOR_GOOD
        return response

    @staticmethod
    def serve(static_file: StaticFile, request: HttpRequest) -> HttpResponse:
        if request.method not in ("GET", "HEAD"):
            return HttpResponseNotAllowed(["GET", "HEAD"])
        etag = f'W/"{static_file.digest}"'  # Weak, since it stands for both encodings.
        headers = {
            "Access-Control-Allow-Origin": "*",
            "Cache-Control": f"max-age={settings.WHITENOISE_MAX_AGE}, public",
            "Content-Type": static_file.content_type,
            "ETag": etag,
            "Last-Modified": http_date(static_file.modified),
            "Vary": "Accept-Encoding",
        }
        content = static_file.content
        takes_gzip = _TAKES_GZIP.search(request.headers.get("Accept-Encoding", ""))
        if takes_gzip and len(static_file.compressed) < len(content):
            content, headers["Content-Encoding"] = static_file.compressed, "gzip"
        headers["Content-Length"] = str(len(content))
        response = HttpResponse(content if request.method == "GET" else b"", headers=headers)
        return get_conditional_response(request, etag, static_file.modified, response) or response


class LanguageMiddleware(LocaleMiddleware):
    """Pages are Turkish until a player switches. Programs may also ask with Accept-Language."""

    def process_request(self, request: HttpRequest) -> None:
        cookie = request.COOKIES.get(settings.LANGUAGE_COOKIE_NAME, "")
        # A browser's own header is passed over, since many in Türkiye are set to English.
        is_api = request.path.startswith("/api/") and not request.path.startswith("/api/docs")
        is_program = is_api and "Referer" not in request.headers
        asked = request.headers.get("Accept-Language", "") if is_program else ""
        request.LANGUAGE_CODE = language_for(cookie or asked)
        translation.activate(request.LANGUAGE_CODE)


class AdminTimeZoneMiddleware:
    """The admin shows and reads times in the reader's zone. Other pages' are rewritten in place."""

    def __init__(self, get_response: Callable[[HttpRequest], HttpResponse]) -> None:
        self.get_response = get_response

    def __call__(self, request: HttpRequest) -> HttpResponse:
        is_admin = request.path_info.startswith("/admin/")
        with timezone.override(zone_for(request.COOKIES) if is_admin else None):
            return self.get_response(request)
