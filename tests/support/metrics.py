"""Reading `/metrics` as Prometheus would."""

import httpx
from prometheus_client.parser import text_string_to_metric_families

TOKEN = "not-for-the-logs-either"
BEARER = {"Authorization": f"Bearer {TOKEN}"}


def samples(text):
    """By name without the prefix, in a tuple with the labels' values if it has any."""
    found = {}
    for family in text_string_to_metric_families(text):
        for sample in family.samples:
            name = sample.name.removeprefix("mini101_")
            found[(name, *sample.labels.values()) if sample.labels else name] = sample.value
    return found


def scrape(server, **headers):
    answer = httpx.get(f"{server.url}/metrics", headers=BEARER | headers, timeout=30)
    return samples(answer.raise_for_status().text)
