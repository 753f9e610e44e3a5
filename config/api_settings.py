"""Settings for the HTTP API."""

from config import environment, identity

_per_minute = environment.count("MINI101_API_REQUESTS_PER_MINUTE", 3000)

REST_FRAMEWORK = {
    "DEFAULT_AUTHENTICATION_CLASSES": [
        "ratings.accounts.authentication.TokenAuthentication",
        "ratings.accounts.authentication.SessionAuthentication",
    ],
    "DEFAULT_PARSER_CLASSES": [
        "config.api_parser.BoundedJSONParser",
        "rest_framework.parsers.FormParser",
        "rest_framework.parsers.MultiPartParser",
    ],
    "DEFAULT_RENDERER_CLASSES": ["rest_framework.renderers.JSONRenderer"],
    "DEFAULT_THROTTLE_CLASSES": ["config.lib.throttling.RequestThrottle"],
    "DEFAULT_THROTTLE_RATES": {"user": f"{_per_minute}/minute" if _per_minute else None},
    "DEFAULT_SCHEMA_CLASS": "config.api_schema.FramedSchema",
    "EXCEPTION_HANDLER": "config.api.handle_error",
    "URL_FORMAT_OVERRIDE": None,
}

SPECTACULAR_SETTINGS = {
    "TITLE": identity.name(),
    "DESCRIPTION": "Tables, players and finished hands of 101 Okey. Moves go over a WebSocket.",
    "VERSION": "1",
    # Forms work too, but OpenAPI cannot say that their null is an empty value.
    "PARSER_WHITELIST": ["rest_framework.parsers.JSONParser"],
    # Choices stay where they are used, in place of components with generated names.
    "POSTPROCESSING_HOOKS": [],
    "ENUM_GENERATE_CHOICE_DESCRIPTION": False,
}
