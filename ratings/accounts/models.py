"""Players and their personal tokens."""

from typing import Any, ClassVar

from django.contrib.auth.base_user import AbstractBaseUser
from django.contrib.auth.hashers import check_password
from django.contrib.auth.models import PermissionsMixin, UserManager
from django.core.exceptions import ValidationError
from django.db import models, transaction
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from config.lib.locks import lock_until_commit
from ratings.accounts import hashing
from ratings.accounts.look_alikes import look_key, looks_like, looks_reserved
from ratings.accounts.names import NAME_RESERVED, name_key, validate_name
from ratings.accounts.unfit_names.checking import refuse_unfit
from ratings.points import STARTING_RATING
from ratings.staff.models import StaffAction

NAME_TAKEN = _("This name is taken.")


class PlayerManager(UserManager["Player"]):
    use_in_migrations = False

    def named(self, name: str) -> "models.QuerySet[Player]":
        # PostgreSQL refuses to compare text that holds a NUL.
        if not name.isprintable():
            return self.none()
        return self.filter(name_key=name_key(name), is_deleted=False)

    def get_by_natural_key(self, username: str | None) -> "Player":
        return self.named(username or "").get()

    def claim_name(self, name: str, owner_id: int = 0, *, for_staff: bool = False) -> None:
        """Raises ValidationError unless the name is fit, and free for this whole transaction."""
        # A guest of an earlier release signs up under the name that they have.
        if not (owner_id and self.filter(pk=owner_id, username=name).exists()):
            refuse_unfit(name, for_staff=for_staff)
        self._claim_free(name, owner_id)

    def _claim_free(self, name: str, owner_id: int = 0) -> None:
        key = look_key(name)
        lock_until_commit(key)
        if self.named(name).exclude(pk=owner_id).exists():
            raise ValidationError(NAME_TAKEN, "name_taken")
        if looks_reserved(name):
            raise ValidationError(NAME_RESERVED, "name_reserved")
        similar = self.filter(look_key=key).exclude(pk=owner_id).values_list("username", flat=True)
        if any(looks_like(name, other) for other in similar):
            message = _("This name looks too much like another player's. Choose another.")
            raise ValidationError(message, "name_alike")

    def create_superuser(
        self, username: str, email: str | None = None, password: str | None = None, **fields: Any
    ) -> "Player":
        with transaction.atomic():
            self._claim_free(username)
            return super().create_superuser(username, email, password, **fields)


class Player(AbstractBaseUser, PermissionsMixin):
    """An account. A deleted one keeps its row, anonymised, so that others' matches stay whole."""

    username = models.CharField(_("name"), max_length=20, unique=True, validators=[validate_name])
    name_key = models.CharField(max_length=40, unique=True, editable=False)
    look_key = models.CharField(max_length=40, db_index=True, db_default="", editable=False)
    # Longer than Django's, for a renewed hash: see `hashing.renewed`.
    password = models.CharField(_("password"), max_length=256)
    email = models.EmailField(_("email address"), blank=True, db_index=True)
    is_active = models.BooleanField(_("may log in"), default=True)
    is_staff = models.BooleanField(_("staff"), default=False)
    is_bot = models.BooleanField(_("bot account"), default=False)
    is_guest = models.BooleanField(_("guest"), default=False, db_default=False, editable=False)
    is_deleted = models.BooleanField(_("deleted"), default=False, editable=False)
    date_joined = models.DateTimeField(_("joined"), default=timezone.now)

    rating = models.IntegerField(_("rating"), default=STARTING_RATING)
    fled_games = models.PositiveIntegerField(_("fled games"), default=0)
    matches_played = models.PositiveIntegerField(_("matches played"), default=0)
    matches_won = models.PositiveIntegerField(_("matches won"), default=0)
    # The rating under which RatingCount counts this player; null while they have no place.
    ranked_rating = models.IntegerField(null=True, blank=True, editable=False)

    objects: ClassVar[PlayerManager] = PlayerManager()

    USERNAME_FIELD = "username"
    EMAIL_FIELD = "email"
    LEDGER_FIELDS = ("rating", "fled_games", "matches_played", "matches_won", "ranked_rating")

    class Meta:
        verbose_name = _("player")
        verbose_name_plural = _("players")
        indexes = [
            models.Index(
                fields=["-ranked_rating", "-matches_won", "id"],
                condition=models.Q(ranked_rating__isnull=False),
                name="standings",
            )
        ]

    def __str__(self) -> str:
        return self.username

    def save(self, **options: Any) -> None:
        """Writes the ledger's fields only if `update_fields` names them.

        Otherwise a change of password would put back the rating that it had read before.
        """
        self.name_key, self.look_key = name_key(self.username), look_key(self.username)
        fields = options.get("update_fields")
        if fields is None and not self._state.adding:
            own = (field.name for field in self._meta.fields if not field.primary_key)
            options["update_fields"] = [name for name in own if name not in self.LEDGER_FIELDS]
        elif fields is not None and "username" in fields:
            options["update_fields"] = [*fields, "name_key", "look_key"]
        super().save(**options)

    def get_absolute_url(self) -> str:
        return reverse("profile", args=[self.username])

    def clean(self) -> None:
        super().clean()
        # Accounts of earlier releases may look alike, and keep their names.
        stored = Player.objects.filter(pk=self.pk).values_list("username", flat=True).first()
        if self.username != stored:
            try:
                Player.objects.claim_name(self.username, self.pk or 0, for_staff=self.is_staff)
            except ValidationError as error:
                raise ValidationError({"username": error}) from None

    def check_password(self, raw_password: str | None) -> bool:
        return check_password(raw_password, self.password, self._renew_hash)

    def _renew_hash(self, raw_password: str) -> None:
        """Unlike Django's own, this logs nobody out, and cannot undo a change of password."""
        renewed = hashing.renewed(raw_password, self.get_session_auth_hash())
        if Player.objects.filter(pk=self.pk, password=self.password).update(password=renewed):
            self.password = renewed

    def get_session_auth_hash(self) -> str:
        return hashing.kept_session_hash(self.password) or super().get_session_auth_hash()

    @property
    def display_name(self) -> str:
        return gettext("Deleted player") if self.is_deleted else self.username


class Suspension(models.Model):
    """The action that gives a suspension its reason and end. Without a row it has neither."""

    player = models.OneToOneField(Player, models.CASCADE, primary_key=True, related_name="+")
    action = models.ForeignKey(StaffAction, models.PROTECT, related_name="+")

    class Meta:
        default_permissions = ()

    def __str__(self) -> str:
        return str(self.player)


class Token(models.Model):
    """A personal key to the API. Only its hash is kept."""

    player = models.ForeignKey(Player, models.CASCADE, related_name="tokens")
    label = models.CharField(max_length=40)
    digest = models.CharField(max_length=64, unique=True, editable=False)
    created_at = models.DateTimeField(default=timezone.now)

    def __str__(self) -> str:
        return self.label
