"""What clubs tell and ask of the subjects above them."""

from django.dispatch import Signal

# club, player_id. Inside the transaction, once they have left, been removed or been deleted.
member_left = Signal()
# club. Inside the transaction that deletes it, beforehand.
club_closing = Signal()
# club, viewer_id. A receiver answers with keys for the API's answer, such as `tournaments`.
details_sought = Signal()
# request, club. A receiver answers with a rendered section for the club's page.
sections_sought = Signal()
