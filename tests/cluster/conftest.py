import pytest

from tests.support.cluster import Cluster
from tests.support.fault_run import SETTINGS
from tests.support.leaks import assert_logs_are_clean
from tests.support.metrics import TOKEN


@pytest.fixture(scope="package")
def shared_cluster(tmp_path_factory, push_service):
    settings = SETTINGS | {
        "MINI101_PUSH_ORIGINS": push_service.origin,
        "MINI101_METRICS_TOKEN": TOKEN,
    }
    with Cluster(tmp_path_factory.mktemp("cluster"), **settings) as running:
        yield running
        assert_logs_are_clean(running.start().webs[0], running.parts)


@pytest.fixture
def cluster(shared_cluster):
    """With every part running, whatever the test before has killed."""
    return shared_cluster.start()
