"""Static files and the choice of language."""

from django.conf import settings
from django.http import HttpRequest, HttpResponse
from django.middleware.locale import LocaleMiddleware
from django.utils import translation
from whitenoise.middleware import WhiteNoiseMiddleware
from whitenoise.responders import StaticFile

from config.lib.language import language_for


class StaticFilesMiddleware(WhiteNoiseMiddleware):  # type: ignore[misc]
    """Answers with whole files: Django cannot stream WhiteNoise's under ASGI, and all are small."""

    @staticmethod
    def serve(static_file: StaticFile, request: HttpRequest) -> HttpResponse:
        found = static_file.get_response(request.method, request.META)
        response = HttpResponse(status=int(found.status))
        if found.file:
            with found.file:
                response.content = found.file.read()
        del response["Content-Type"]
        for name, value in found.headers:
            response[name] = value
        return response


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
