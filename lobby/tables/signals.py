"""What tables tell the subjects above them, inside the transaction that stores the fact."""

from django.dispatch import Signal

table_changed = Signal()  # table
sat_down = Signal()  # table_id, and player_ids, who have new seats there
# table, player_id, why, and for a flight its cost. For a seat that was not given up by choice.
seat_lost = Signal()
# table, a waiting one whose last person has gone, and sleeper: their id if they were only idle.
deserted = Signal()
# table, a waiting one; numbers, of the seats about to be cleared; is_idle, if nobody is there.
standing_up = Signal()
began_lasting = Signal()  # table, a private one that now has its maker
# party, a `choosing.Party` to fill in, and partner, the name that it gave or None. May refuse.
party_forming = Signal()
partner_wanted = Signal()  # table, party, and the seat to hold for its partner. May refuse.
# table, player. They sit down with no seat held or named: a receiver may answer with one to prefer.
seat_sought = Signal()
declined = Signal()  # table, player_id, who will not come, whether or not they were asked
hold_cleared = Signal()  # table, player_id, whose held seat the owner has cleared
table_started = Signal()  # table, and player_ids: its people, but for whoever started it
rematch_offered = Signal()  # table, the new one; by, a name; player_ids, whose seats are held
# request, table, one with an occasion. A receiver may answer with options for the table page's
# script, such as its `exit` and the words for `leaving`. Or with a path to go to `instead`.
page_options_sought = Signal()
# code, player. The receiver answers with the id of that club of theirs, or refuses.
club_sought = Signal()
