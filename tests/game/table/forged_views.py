"""Views that today's server would not send."""

import json


def showing(own=None, **fields):
    """A `prepare` for a page, which then finds these fields in the view of each snapshot."""

    def forged(text):
        message = json.loads(text)
        if message["type"] == "snapshot":
            message["view"] |= fields
            message["own"] = message["own"] and message["own"] | (own or {})
        return json.dumps(message)

    def connect(route):
        route.connect_to_server().on_message(lambda text: route.send(forged(text)))

    return lambda page: page.route_web_socket("**/ws/**", connect)
