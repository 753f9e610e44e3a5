"""The mail with reset links, for all the accounts that share an address."""

from allauth.account.adapter import get_adapter
from allauth.account.forms import default_token_generator
from allauth.account.utils import user_pk_to_url_str

from ratings.accounts.models import Player


def send_links(email: str, players: list[Player], most_mails: int) -> None:
    """A mail for each player, until there are so many that they must share."""
    links = [(player.username, _link(player)) for player in sorted(players, key=lambda p: p.pk)]
    for first in range(min(len(links), most_mails)):
        context = {"links": links[first::most_mails]}
        get_adapter().send_mail("account/email/password_reset_key", email, context)


def _link(player: Player) -> str:
    key = f"{user_pk_to_url_str(player)}-{default_token_generator.make_token(player)}"
    return str(get_adapter().get_reset_password_from_key_url(key))
