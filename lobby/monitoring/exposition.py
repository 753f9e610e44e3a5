"""The figures in Prometheus's text format."""

from collections.abc import Iterator

from django.http import HttpResponse
from prometheus_client import generate_latest
from prometheus_client.core import GaugeMetricFamily, Metric
from prometheus_client.registry import Collector

from game.live import latency
from lobby.monitoring.reading import read_all


class _Figures(Collector):
    def collect(self) -> Iterator[Metric]:
        for figure, series in read_all().items():
            family = GaugeMetricFamily(f"mini101_{figure.name}", figure.words, labels=figure.labels)
            for labels, value in series.items():
                family.add_metric(labels, value)
            yield family
        if latency.histogram:
            yield from latency.histogram.collect()


def expose() -> HttpResponse:
    # The version that every Prometheus reads.
    content_type = "text/plain; version=0.0.4; charset=utf-8"
    return HttpResponse(generate_latest(_Figures()), content_type=content_type)
