"""Settings for accounts and mail: see docs/accounts.md."""

from config import addresses, environment, identity

AUTH_USER_MODEL = "ratings.Player"
AUTH_PASSWORD_VALIDATORS = [
    {"NAME": "ratings.accounts.passwords.LongEnough"},
    {"NAME": "ratings.accounts.passwords.Uncommon"},
]
PASSWORD_HASHERS = [
    "ratings.accounts.hashing.Argon2",
    "django.contrib.auth.hashers.PBKDF2PasswordHasher",  # for hashes of earlier releases
]
SOCKET_AUTHENTICATION = "ratings.accounts.sockets.player_for"
SOCKET_REFUSAL = "ratings.accounts.sockets.refusal_for"
LOGIN_URL = "account_login"
LOGIN_REDIRECT_URL = "/"
SESSION_COOKIE_AGE = 90 * 24 * 3600
CSRF_FAILURE_VIEW = "config.errors.csrf_failure"
SIGN_UP = environment.choice("MINI101_SIGN_UP", "open", "invitation", "closed")
TAKES_GUESTS = environment.switch("MINI101_GUESTS", default=True)

ACCOUNT_ADAPTER = "ratings.accounts.adapter.AccountAdapter"
ACCOUNT_FORMS = {
    "signup": "ratings.accounts.forms.SignupForm",
    "login": "ratings.accounts.forms.LoginForm",
    "change_password": "ratings.accounts.forms.ChangePasswordForm",
    "set_password": "ratings.accounts.forms.SetPasswordForm",
    "reset_password": "ratings.accounts.forms.ResetPasswordForm",
    "reset_password_from_key": "ratings.accounts.forms.ResetPasswordKeyForm",
}
ACCOUNT_SIGNUP_FIELDS = ["username*", "password1*", "password2*", "email"]
ACCOUNT_SESSION_REMEMBER = True
ACCOUNT_LOGIN_ON_PASSWORD_RESET = True
# An address only receives reset links, so a family may share one and none is confirmed.
ACCOUNT_EMAIL_VERIFICATION = "none"
ACCOUNT_UNIQUE_EMAIL = False
ACCOUNT_EMAIL_UNKNOWN_ACCOUNTS = False
ACCOUNT_EMAIL_SUBJECT_PREFIX = f"{identity.name()}: "


def _rate(variable: str, default: int, span: str) -> str:
    """In allauth's notation. Zero lifts the limit."""
    amount = environment.count(variable, default)
    return f"{amount}/{span}" if amount else ""


_wrong_passwords = (
    _rate("MINI101_WRONG_PASSWORDS_PER_ADDRESS", 200, "5m/ip"),
    _rate("MINI101_WRONG_PASSWORDS_PER_NAME", 10, "5m/key"),
)
ACCOUNT_RATE_LIMITS = {
    "signup": _rate("MINI101_SIGNUPS_PER_HOUR", 300, "h/ip"),
    "login": _rate("MINI101_LOGINS_PER_MINUTE", 300, "m/ip"),
    "login_failed": ",".join(filter(None, _wrong_passwords)),
    "change_password": "10/m/user",
    "reset_password": "60/h/ip,5/h/key",
}

_mail = addresses.mail()
SENDS_MAIL = _mail is not None
if _mail:
    EMAIL_HOST, EMAIL_PORT = _mail.host, _mail.port
    EMAIL_HOST_USER, EMAIL_HOST_PASSWORD = _mail.user, _mail.password
    EMAIL_USE_TLS = _mail.scheme == "smtp+tls"
    EMAIL_USE_SSL = _mail.scheme == "smtp+ssl"
    EMAIL_TIMEOUT = 10
    DEFAULT_FROM_EMAIL = _mail.sender
else:
    # Never the console: a reset link in the log would hand the account to whoever reads it.
    EMAIL_BACKEND = "django.core.mail.backends.filebased.EmailBackend"
    EMAIL_FILE_PATH = environment.data_folder() / "mail"
