"""Django's password checks, in the site's own voice."""

from django.contrib.auth.password_validation import CommonPasswordValidator, MinimumLengthValidator
from django.utils.translation import gettext as _


class LongEnough(MinimumLengthValidator):
    def get_error_message(self) -> str:
        return _("A password has at least 8 characters.")


class Uncommon(CommonPasswordValidator):
    def get_error_message(self) -> str:
        return _("Too many people use this password. Choose another.")
