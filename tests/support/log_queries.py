"""What a program that was written before logs were packed may ask of `LogEntry`."""


def answers_about(first, second):
    """Of two matches' ids. It also runs against a server's database."""
    from django.db.models import Count, Exists, Max, OuterRef, Q

    from game.models import LogEntry, Match

    match, both = Match.objects.get(pk=first), Match.objects.filter(pk__in=[first, second])
    entries = LogEntry.objects.order_by("match", "seq")
    ends = LogEntry.objects.filter(match=OuterRef("pk"), kind="match_end")
    return [
        [(row.pk, row.kind, row.data) for row in match.log.order_by("seq")],
        match.log.filter(kind="move", data__action__do="discard", data__seat=0).count(),
        match.log.aggregate(Max("seq")),
        LogEntry.objects.get(pk=(second, 2)).match.code,
        list(entries.filter(match__code=match.code, seq__gt=4).values()),
        list(entries.filter(match__in=[first, second], kind="hand_end").values("data__scores")),
        list(entries.filter(match__in=both).exclude(match=first).values_list("seq", "kind")),
        list(entries.filter(Q(match=first, seq=1) | Q(match=second, seq=2)).values()),
        list(
            entries.filter(match__in=both).values("match").order_by("match").annotate(Count("seq"))
        ),
        list(both.filter(Exists(ends)).order_by("pk").values_list("pk", flat=True)),
        [len(one.log.all()) for one in both.order_by("pk").prefetch_related("log")],
    ]
