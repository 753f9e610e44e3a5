"""Fails when an upgrade moves an undocumented part of a library that we lean on."""

import inspect
from pkgutil import resolve_name

import pytest

from config.api_schema import FramedSchema
from config.server import daphne_insides

SERVER = "daphne.server:Server"
SOCKET = "daphne.ws_protocol:WebSocketProtocol"
AUTOBAHN = "autobahn.twisted.websocket:WebSocketServerProtocol"
LAYER = "channels_redis.pubsub:RedisPubSubLoopLayer"
TRANSPORT = "twisted.internet.tcp:Server"

CALLED = {
    "daphne.http_protocol:HTTPFactory.__init__": ["server"],
    "daphne.http_protocol:WebRequest.check_timeouts": [],
    f"{SOCKET}.check_timeouts": [],
    f"{AUTOBAHN}._dataReceived": ["data"],
    f"{AUTOBAHN}.consumeData": [],
    f"{AUTOBAHN}.failHandshake": ["reason", "code", "responseHeaders"],
    f"{SOCKET}.applicationCreateWorked": ["application_queue"],
    f"{SERVER}.handle_reply": ["protocol", "message"],
    f"{SERVER}.protocol_connected": ["protocol"],
}
# What we set, read or override, under the library's function that must go on using it.
USED_BY = {
    f"{SERVER}.__init__": "websocket_timeout websocket_handshake_timeout",
    f"{SERVER}.run": "endpoints ready_callable connections ws_factory"
    " application_checker timeout_checker kill_all_applications",
    f"{SERVER}.application_checker": "application_checker",
    f"{SERVER}.kill_all_applications": "connections application_instance",
    "daphne.http_protocol:WebRequest.process": "ws_factory",
    f"{SOCKET}.onMessage": "application_queue",
    f"{SOCKET}.onClose": "protocol_disconnected",
    f"{SOCKET}.onConnect": "server server_class socket_opened request path client_addr",
    f"{SOCKET}.serverAccept": "handshake_deferred",
    f"{SOCKET}.serverReject": "handshake_deferred",
    "autobahn.websocket.protocol:WebSocketProtocol._connectionMade": "pformat CONFIG_ATTRS"
    " send_queue",
    f"{AUTOBAHN}.connectionMade": "hltype hlval",
    f"{AUTOBAHN}.succeedHandshake": "openHandshakeTimeoutCall state inside_message current_frame",
    f"{AUTOBAHN}.processHandshake": "websocket_version",
    "twisted.internet.asyncioreactor:AsyncioSelectorReactor.addReader": "callWithLogger",
    "twisted.web.http:HTTPFactory.buildProtocol": "timeOut",
    f"{TRANSPORT}.doRead": "socket",
    f"{TRANSPORT}._dataReceived": "protocol",
    f"{AUTOBAHN}.dataReceived": "_dataReceived",
    f"{AUTOBAHN}.processData": "data current_frame",
    f"{SOCKET}.check_timeouts": "state STATE_OPEN",
    f"{AUTOBAHN}.sendFrame": "sendData",
    f"{TRANSPORT}.write": "connected",
    f"{TRANSPORT}.doWrite": "producerPaused",
    "twisted.web.http:HTTPChannel.lineReceived": "requestFactory",
    "twisted.web.http:HTTPChannel._maybeChooseTransferDecoder": "handleContentChunk",
    f"{LAYER}.group_send": "_get_group_channel_name _get_shard serialize publish",
    "channels_redis.pubsub:RedisSingleShardConnection.publish": "_redis publish",
    "drf_spectacular.generators:SchemaGenerator.parse": "get_operation",
}
SUBCLASSES = [
    daphne_insides.BoundedSocket,
    daphne_insides.BoundedRequest,
    daphne_insides.BoundedHTTPFactory,
    daphne_insides.BoundedServer,
    FramedSchema,
]
NOT_OVERRIDES = {
    *("pauseProducing", "resumeProducing", "stopProducing"),
    *("queue_or_drop", "write_at_once", "part_to_keep", "check_silence"),
    *("pass_on", "send_text", "reply", "take_up", "open_with"),
}


def is_ours(cls):
    return cls.__module__.startswith("config.")


def arguments(method):
    return list(inspect.signature(method).parameters)[1:]


@pytest.mark.parametrize("path", CALLED)
def test_what_we_call_takes_the_same_arguments(path):
    assert arguments(resolve_name(path)) == CALLED[path]


@pytest.mark.parametrize(
    ("path", "name"), [(path, name) for path, names in USED_BY.items() for name in names.split()]
)
def test_the_library_still_uses(path, name):
    code = inspect.unwrap(resolve_name(path)).__code__
    assert name in code.co_names + code.co_consts


@pytest.mark.parametrize(
    ("subclass", "name"),
    [
        (subclass, name)
        for subclass in SUBCLASSES
        for ours in filter(is_ours, subclass.__mro__)
        for name, member in vars(ours).items()
        if inspect.isfunction(member) and not name.startswith("_") and name not in NOT_OVERRIDES
    ],
)
def test_an_override_matches_a_method_of_the_library(subclass, name):
    base = next(cls for cls in subclass.__mro__ if not is_ours(cls))
    theirs = arguments(getattr(base, name))
    assert arguments(getattr(subclass, name)) in (theirs, ["args", "kwargs"])
