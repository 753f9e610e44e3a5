"""The shapes that the friends' API takes and gives."""

from rest_framework import serializers

from lobby.tables.serializers import Shape

_RELATIONS = ("none", "friend", "incoming", "outgoing", "blocked")


class Answering(Shape):
    only_answer = serializers.BooleanField(
        default=False,
        help_text="Does nothing but answer this player's request, if it still stands.",
    )


class Parting(Answering):
    only_withdraw = serializers.BooleanField(
        default=False, help_text="Does nothing but withdraw your request, if it still stands."
    )


class Relation(Shape):
    username = serializers.CharField()
    relation = serializers.ChoiceField(_RELATIONS)


class Person(Shape):
    username = serializers.CharField()
    rating = serializers.IntegerField()
    guest = serializers.BooleanField()


class Friend(Person):
    online = serializers.BooleanField()
    status = serializers.CharField(help_text="`offline`, `online`, `waiting` or `playing`.")
    table = serializers.CharField(allow_null=True, help_text="Where they sit, if it is public.")
    free = serializers.IntegerField(help_text="The free seats at that `table`.")


class Opponent(Person):
    relation = serializers.ChoiceField(_RELATIONS)


class FriendLists(Shape):
    friends = Friend(many=True)
    incoming = Person(many=True)
    outgoing = Person(many=True)
    blocked = Person(many=True)
    recent = Opponent(many=True)
