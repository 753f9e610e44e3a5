"""The site, with one script more at the top of each page, which notes its errors.

WebKit's driver gives no console, and a listener added after loading would miss the first errors.
"""

from base64 import b64encode
from hashlib import sha256

from config import settings
from config.cli import main

LISTENER = b"""{
    const note = (text) => sessionStorage.errors = `${sessionStorage.errors ?? ""}${text}\\n`;
    const failure = ({ message, filename, target }) =>
        message ? `${message} in ${filename}` : `${target.src ?? target.href} did not load`;
    addEventListener("error", (event) => note(failure(event)), { capture: true });
    addEventListener("unhandledrejection", ({ reason }) => note(reason));
    addEventListener("securitypolicyviolation", (event) => note(event.violatedDirective));
}"""


def add_listener(get_response):
    def respond(request):
        response = get_response(request)
        if response.get("Content-Type", "").startswith("text/html"):
            head = b"<head><script>%s</script>" % LISTENER
            response.content = response.content.replace(b"<head>", head, 1)
        return response

    return respond


if __name__ == "__main__":
    digest = b64encode(sha256(LISTENER).digest()).decode()
    settings.CONTENT_SECURITY_POLICY["DIRECTIVES"]["script-src"] = ["'self'", f"'sha256-{digest}'"]
    settings.MIDDLEWARE.append("__main__.add_listener")
    main()
