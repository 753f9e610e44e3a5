"""A sample address for each route, with the name and the arguments that reverse to it."""

from django.urls import NoReverseMatch, Resolver404, URLResolver, get_resolver, resolve, reverse
from django.utils.regex_helper import normalize

_CAUGHT_BY_CATCH_ALLS = ("/api/no-such-route/", "/admin/no-such-route")


def record():
    from lobby.routing import socket_urlpatterns

    routes = dict(_walk([*get_resolver().url_patterns, *socket_urlpatterns]))
    return {url: route for url, route in routes.items() if _resolves(url)}


def faults(routes):
    for url, route in routes.items():
        if not _resolves(url):
            yield f"{url} no longer resolves"
        if route:
            name, arguments = route["name"], route["arguments"]
            for way in ({"kwargs": arguments}, {"args": list(arguments.values())}):
                try:
                    found = reverse(name, **way)
                except NoReverseMatch:
                    found = None
                if found != url:
                    yield f"{name} with {way} reversed to {url}, and now to {found}"


def _walk(patterns, prefix="", namespace=""):
    for each in patterns:
        regex = prefix + each.pattern.regex.pattern.removeprefix("^")
        if isinstance(each, URLResolver):
            inner = f"{namespace}{each.namespace}:" if each.namespace else namespace
            yield from _walk(each.url_patterns, regex, inner)
            continue
        for template, names in normalize(regex):
            arguments = {
                name: "game" if name == "app_label" else str(number)
                for number, name in enumerate(names, start=1)
            }
            route = {"name": namespace + each.name, "arguments": arguments} if each.name else {}
            yield "/" + template % arguments, route


def _resolves(url):
    if url.startswith("/ws/"):
        from lobby.routing import socket_urlpatterns

        return any(pattern.resolve(url[1:]) for pattern in socket_urlpatterns)
    return _view_at(url) not in (None, *map(_view_at, _CAUGHT_BY_CATCH_ALLS))


def _view_at(url):
    try:
        return resolve(url).func
    except Resolver404:
        return None
