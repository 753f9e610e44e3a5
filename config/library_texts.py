"""Texts of Django and DRF that our pages show, listed so that our catalogue can reword them.

Their own Turkish says "siz", or reads as a translation. `config` is the first app, so it wins.
"""

from django.utils.translation import gettext_noop as _
from django.utils.translation import ngettext_lazy

IN_FORMS = (
    _("Enter a valid email address."),
    _("Enter a valid date."),
    _("Enter a valid time."),
    _("Null characters are not allowed."),
    _("Select a valid choice. That choice is not one of the available choices."),
    ngettext_lazy(
        "Ensure this value has at most %(limit_value)d character (it has %(show_value)d).",
        "Ensure this value has at most %(limit_value)d characters (it has %(show_value)d).",
    ),
)
IN_THE_API = (
    _("A valid integer is required."),
    _("Ensure this field has no more than {max_length} characters."),
    _("Ensure this value is greater than or equal to {min_value}."),
    _("Ensure this value is less than or equal to {max_value}."),
    _("Enter a valid URL."),
    _("You do not have permission to perform this action."),
)
IN_THE_ADMIN = (
    _("Welcome,"),
    _("Home"),
    _("Authentication and Authorization"),
    _("Select %s to change"),
    _("Select %s to view"),
    _("Start typing to filter…"),
    _("Filter"),
    _(" By %(filter_title)s "),
    _("Go"),
    _("Add %s"),
    _("Change %s"),
    _("View %s"),
    _("permissions"),
    _("last login"),
    _("superuser status"),
    _("Delete selected %(verbose_name_plural)s"),
    _("Successfully deleted %(count)d %(items)s."),
    _("You may edit it again below."),
    _("Hold down “Control”, or “Command” on a Mac, to select more than one."),
    _("Items must be selected in order to perform actions on them. No items have been changed."),
    _(
        'Are you sure you want to delete the %(object_name)s "%(escaped_object)s"? All of the '
        "following related items will be deleted:"
    ),
    _(
        "Are you sure you want to delete the selected %(objects_name)s? All of the following "
        "objects and their related items will be deleted:"
    ),
    ngettext_lazy("Please correct the error below.", "Please correct the errors below."),
)
