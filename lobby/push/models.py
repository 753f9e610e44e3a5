"""The site's key for push services, and the devices that take alerts."""

from django.db import models

from lobby.push.limits import ENDPOINT_LENGTH
from ratings.accounts.models import Player


class PushKey(models.Model):
    """The one VAPID key pair. It is in the database since all servers and workers share that."""

    private = models.CharField(max_length=43)
    public = models.CharField(max_length=87)

    def __str__(self) -> str:
        return self.public


class Subscription(models.Model):
    """One browser, which takes one player's alerts."""

    player = models.ForeignKey(Player, models.CASCADE, related_name="+")
    # A digest of the endpoint. The browser has it as a cookie, which outlives any log-in.
    device = models.CharField(max_length=64, unique=True)
    endpoint = models.CharField(max_length=ENDPOINT_LENGTH)
    p256dh = models.CharField(max_length=87)
    auth = models.CharField(max_length=22)
    language = models.CharField(max_length=8)
    created_at = models.DateTimeField(auto_now_add=True)

    def __str__(self) -> str:
        return str(self.pk)
