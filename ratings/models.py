from django.contrib.auth.models import AbstractUser
from django.db import models


class Player(AbstractUser):
    rating = models.IntegerField(default=1000)
    fled_games = models.PositiveIntegerField(default=0)
    is_bot = models.BooleanField(default=False)
