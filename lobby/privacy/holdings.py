"""All that the site stores about a player. A test fails for a model that is not named here."""

from typing import NamedTuple

from django.utils.translation import gettext_noop as _


class Holding(NamedTuple):
    title: str
    what: str
    seen_by: str
    kept: str  # filled in from `spans.py`
    models: tuple[str, ...]


HOLDINGS = (
    Holding(
        _("Your account"),
        _(
            "Your name, when you joined and last logged in, and any powers as staff. An account"
            " also has a hash of its password and of each token, and an email address if you gave"
            " one."
        ),
        _(
            "Everyone sees your name, when you joined, and whether you are a guest, a bot, staff"
            " or suspended. Only you and staff see your email address."
        ),
        _("Until you delete it. A guest is also deleted on logging out, or after %(guest)s away."),
        ("ratings.Player", "ratings.Token", "account.EmailAddress", "account.EmailConfirmation"),
    ),
    Holding(
        _("Matches and ratings"),
        _(
            "Every deal and move of your matches, when you came and went, the results and reviews,"
            " each change to your rating, and the tables that you opened or were removed from."
        ),
        _(
            "Everyone, also without an account, can watch a match and replay its finished hands"
            " with all the racks. A private match is open to staff and to whoever has its link."
            " Your rating and its changes are public, also those from private matches."
        ),
        _(
            "For good, since they are the other players' matches too. If you delete your account"
            " they stay, without your name. A warm-up is deleted when the wait is over."
            "%(practice)s"
        ),
        (
            "game.Match",
            "game.SharedDeals",
            "game.Participant",
            "game.LogEntry",
            "game.PackedLog",
            "game.Review",
            "lobby.Table",
            "ratings.RatingChange",
        ),
    ),
    Holding(
        _("Tournaments"),
        _(
            "The tournaments that you made or entered, whom you named as your partner, and your"
            " table and score in each round."
        ),
        _(
            "Staff, and whoever has the tournament's link. A public one is listed for everyone,"
            " and a club's is shown to those who may see that club."
        ),
        _("For good. If you delete your account, they stay without your name."),
        ("lobby.Tournament", "lobby.Entrant", "lobby.Round", "lobby.Board", "lobby.Chair"),
    ),
    Holding(
        _("Daily deal"),
        _("The days on which you played it, how each try ended, and its penalty."),
        _(
            "Everyone sees your name and penalty in the day's standings, unless you are a guest."
            " The leader's hand can be replayed by those who have finished, and after that day by"
            " everyone. Only you see your streak."
        ),
        _("Until you delete your account. The matches then stay, without your name."),
        ("lobby.DailyDeal", "lobby.DailyTry"),
    ),
    Holding(
        _("How you play"),
        _(
            "Figures worked out from your rated matches, also the private ones: openings, finishes,"
            " penalties, your best hands, your record with each other player, and your gains of"
            " the week and the month."
        ),
        _(
            "Everyone, on your profile and in the Top10. Of your record with others they see your"
            " best partner, and their own record with you."
        ),
        _(
            "Until you delete your account. The gains of a week or a month are dropped when it is"
            " over. What was counted of each match stays with that match."
        ),
        ("ratings.Figures", "ratings.Pairing", "ratings.Gain", "game.CountedMatch"),
    ),
    Holding(
        _("Fair play"),
        _(
            "A program examines each rated match, and notes how each person played it: turns,"
            " openings passed up, fouls, who took their discards, and whether they chose the table."
            " If it looks thrown, gains can be withdrawn automatically, and a case is opened for"
            " staff. Gaining mostly from the same few accounts, or often taking one neighbour's"
            " discards, can also open a case."
        ),
        _(
            "Staff, who can give withdrawn points back. Your own notes and cases are in the copy"
            " of your data."
        ),
        _(
            "The notes are kept for %(conduct)s, or for as long as a case rests on them. A closed"
            " case is kept for %(case)s. If you delete your account they stay that long, without"
            " your name."
        ),
        ("ratings.Conduct", "ratings.Case"),
    ),
    Holding(
        _("Your seat and your visits"),
        _(
            "Where you sit, whether you are online, and the day of your last visit. The site also"
            " counts visits and waits for a table, without names."
        ),
        _(
            "Everyone sees who sits at a public table. Your friends and staff see whether you are"
            " online, waiting or playing."
        ),
        _("While you are there. The day of your last visit is forgotten after %(visit)s."),
        ("lobby.Seat", "lobby.Presence", "lobby.LastVisit"),
    ),
    Holding(
        _("Chat"),
        _("What you write at a table, and whom you have muted."),
        _(
            "Anyone who opens that table can read its chat, also without an account. Only you see"
            " whom you have muted."
        ),
        _("A message is deleted after %(chat)s. A mute lasts until you lift it."),
        ("lobby.ChatLine", "lobby.Mute"),
    ),
    Holding(
        _("Friends and invitations"),
        _(
            "Your friends, requests and blocks, invitations to tables, and notices that you have"
            " yet to see."
        ),
        _("You and the other player. Nobody is told that you have blocked them."),
        _(
            "While they stand. Once it has ended, a request is kept for up to %(request)s, and an"
            " invitation for up to %(invitation)s."
        ),
        ("lobby.Tie", "lobby.Invitation", "lobby.Notice"),
    ),
    Holding(
        _("Clubs"),
        _(
            "Your clubs and your role in each, your requests to join, a club that removed you, and"
            " your points in its standings."
        ),
        _(
            "The club's members, who also see whether you are online. Everyone sees the members,"
            " tables and standings of a listed club. Staff see a club's name and members."
        ),
        _(
            "Until you leave. A request or a removal stays until you are admitted or delete your"
            " account. Your points stay while the club does, without your name if you are deleted."
        ),
        (
            "lobby.Club",
            "lobby.Membership",
            "lobby.Applicant",
            "lobby.SeasonMatch",
            "lobby.ClubScore",
        ),
    ),
    Holding(
        _("Reports"),
        _(
            "Who reported whom and when, for their name, cheating, stalling or a message, with any"
            " match and note. A report of a message keeps a copy of it, and of its author's"
            " messages just before it."
        ),
        _("Staff. The reported player is not told who reported them."),
        _(
            "%(reports)s. If you delete your account, reports about you go, and those that you"
            " made lose your name and your note. What staff did about a report stays on their"
            " record."
        ),
        ("lobby.Report",),
    ),
    Holding(
        _("What staff do"),
        _(
            "Each action of staff, such as a suspension, a new name, a bar from the chat or a"
            " ruling on a match: who did it to whom, when, why and until when. A new name is"
            " recorded with the old one."
        ),
        _(
            "Staff. Your account page shows what was done to your account, and why. The reason for"
            " a ruling is shown to all the players of that match. Everyone sees that an account is"
            " suspended, or that a match's points were corrected."
        ),
        _(
            "For good. If you delete your account, your name is erased from the entries about you,"
            " your matches and those you played with. It can remain in other text that staff typed."
        ),
        (
            "ratings.StaffAction",
            "ratings.Suspension",
            "ratings.Ruling",
            "lobby.Silence",
            "admin.LogEntry",
        ),
    ),
    Holding(
        _("Alerts"),
        _(
            "Only if you turn them on: your browser's address at its push service, its keys and"
            " its language."
        ),
        _(
            "Alerts pass through the service of your browser's maker, such as Google, Apple,"
            " Mozilla or Microsoft. It cannot read them, but sees when this site sends you one."
        ),
        _("Until you turn them off, or log out in that browser."),
        ("lobby.Subscription",),
    ),
    Holding(
        _("Your log-in and IP address"),
        _(
            "Which account each browser is logged in to. To limit abuse, requests and attempts to"
            " log in are counted by IP address, and by the name or email address tried. The"
            " database holds no IP address."
        ),
        _("No page shows them."),
        _(
            "A log-in lasts until you log out, or for %(session)s from its last renewal. A count"
            " is forgotten within %(attempts)s of the last attempt."
        ),
        ("sessions.Session",),
    ),
)
