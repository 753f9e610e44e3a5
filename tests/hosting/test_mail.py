"""A reset link's way through a real SMTP server, by each scheme of MINI101_EMAIL_URL."""

import os
import runpy
import ssl
from contextlib import ExitStack
from email import message_from_bytes, policy
from types import SimpleNamespace
from unittest import mock

import pytest
import trustme
from aiosmtpd.controller import Controller
from aiosmtpd.smtp import AuthResult
from django.core.cache import cache

from ratings.models import Player
from tests.support.server import ROOT, free_port

pytestmark = pytest.mark.filterwarnings("ignore:Session.login_data is deprecated")


@pytest.fixture
def reset_through(client, db, settings, tmp_path, monkeypatch):
    """Asks for a reset link. Returns the page, and the log-ins and mail that the server got."""
    cache.clear()  # It counts the links that an address has asked for.
    authority = trustme.CA()
    authority.cert_pem.write_to_path(tmp_path / "authority.pem")
    monkeypatch.setenv("SSL_CERT_FILE", str(tmp_path / "authority.pem"))
    Player.objects.create_user("Ayşe", "ayse@example.org")
    got = SimpleNamespace(logins=[], mail=[], page="")

    def log_in(_server, _session, _envelope, _mechanism, data):
        got.logins.append((data.login, data.password))
        return AuthResult(success=True)

    async def keep(server, _session, envelope):
        is_encrypted = server.transport.get_extra_info("ssl_object") is not None
        got.mail.append((is_encrypted, message_from_bytes(envelope.content, policy=policy.default)))
        return "250 OK"

    def reset_through(scheme, offered=None, issuer=authority, name="127.0.0.1"):
        context, port = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER), free_port()
        issuer.issue_cert(name).configure_cert(context)
        tls = {"smtp+tls": {"tls_context": context}, "smtp+ssl": {"ssl_context": context}}
        server = Controller(
            SimpleNamespace(handle_DATA=keep),
            hostname="127.0.0.1",
            port=port,
            ready_timeout=60,
            server_hostname="mail.example",
            authenticator=log_in,
            auth_require_tls=False,
            **tls.get(offered or scheme, {}),
        )
        server.start()
        stack.callback(server.stop)
        variables = {
            "MINI101_EMAIL_URL": f"{scheme}://a%40b:s%2Fecret@127.0.0.1:{port}",
            "MINI101_EMAIL_FROM": "Çay Evi <cay@okey.example>",
            "MINI101_URL": "https://okey.example",
        }
        with mock.patch.dict(os.environ, variables):
            for setting, value in runpy.run_path(ROOT / "config/account_settings.py").items():
                if setting.startswith(("EMAIL_", "DEFAULT_FROM")):
                    setattr(settings, setting, value)
        settings.EMAIL_BACKEND = "django.core.mail.backends.smtp.EmailBackend"
        form = {"email": "ayse@example.org"}
        got.page = client.post("/accounts/password/reset/", form, follow=True).text
        return got

    with ExitStack() as stack:
        yield reset_through


@pytest.mark.parametrize("scheme", ["smtp", "smtp+tls", "smtp+ssl"])
def test_the_link_arrives(reset_through, scheme):
    got = reset_through(scheme)
    [(is_encrypted, mail)] = got.mail
    assert (is_encrypted, got.logins) == (scheme != "smtp", [(b"a@b", b"s/ecret")])
    assert mail["From"] == "Çay Evi <cay@okey.example>"
    assert "/accounts/password/reset/key/" in mail.get_content()


@pytest.mark.parametrize("scheme", ["smtp+tls", "smtp+ssl"])
@pytest.mark.parametrize(
    "fault", [{"issuer": trustme.CA()}, {"name": "other.example"}, {"offered": "smtp"}]
)
def test_a_server_that_cannot_prove_itself_is_told_nothing(reset_through, scheme, fault):
    got = reset_through(scheme, **fault)
    assert (got.logins, got.mail) == ([], [])
    assert "E-posta gönderilemedi" in got.page
