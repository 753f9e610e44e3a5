"""How passwords are hashed, and how an old hash is replaced without ending its sessions."""

from django.contrib.auth.hashers import Argon2PasswordHasher, make_password

_KEPT = "kept:"


class Argon2(Argon2PasswordHasher):
    """One of OWASP's settings. glibc would keep a block under 32 MiB for each thread, for good."""

    memory_cost = 46 * 1024
    time_cost = 1
    parallelism = 1


def renewed(password: str, session_hash: str) -> str:
    """Sessions are tied to the old hash by `session_hash`, which the new one carries as its salt.

    So they last until the password itself changes, since that makes a fresh salt.
    """
    return make_password(password, _KEPT + session_hash)


def kept_session_hash(encoded: str) -> str | None:
    salt: str = Argon2().decode(encoded)["salt"] if encoded.startswith("argon2$") else ""
    return salt.removeprefix(_KEPT) if salt.startswith(_KEPT) else None
