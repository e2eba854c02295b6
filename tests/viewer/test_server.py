import json
import shutil
from http.client import HTTPConnection
from urllib.parse import urlsplit

import pytest

from playfield.viewer.library import Library


def ask(site, path, method="GET", **headers):
    connection = HTTPConnection(urlsplit(site).netloc)
    connection.request(method, path, headers=headers)
    with connection.getresponse() as reply:
        return reply.status, reply.read()


@pytest.fixture
def doom(site):
    runs = json.loads(ask(site, "/data/runs.json")[1])["runs"]
    return next(run["id"] for run in runs if run["name"] == "doom")


@pytest.mark.parametrize(
    ("method", "headers", "status"),
    [
        ("GET", {}, 200),
        ("GET", {"Host": "localhost:9"}, 200),
        ("GET", {"Host": "other.test"}, 403),
        ("GET", {"Host": "localhost.other.test"}, 403),
        ("GET", {"Origin": "http://other.test"}, 403),
        ("GET", {"Origin": "null"}, 403),
        ("POST", {}, 403),
    ],
)
def test_host_and_origin_are_checked(site, method, headers, status):
    assert ask(site, "/data/runs.json", method, **headers)[0] == status


def test_only_frames_inside_a_run_are_served(site, runs, doom):
    (runs.parent / "outside.jpg").write_bytes(b"private")
    (runs / "doom/link.jpg").symlink_to(runs.parent / "outside.jpg")
    assert ask(site, f"/frames/{doom}/episodes/0-0/frames/00000.jpg")[1][:2] == b"\xff\xd8"
    for name in (
        "link.jpg",
        "run.json",
        "..%2f..%2foutside.jpg",
        f"{runs.parent}/outside.jpg",
        "%00",
    ):
        assert ask(site, f"/frames/{doom}/{name}")[0] == 404
    assert ask(site, "/..%2fserver.py")[0] == 404


def test_a_broken_run_is_named_and_a_torn_one_still_opens(runs, tmp_path):
    shutil.copytree(runs / "hanabi", tmp_path / "torn")
    (tmp_path / "torn/summary.json").unlink()
    with (tmp_path / "torn/episodes.jsonl").open("a") as file:
        file.write('{"example": 12, "se')
    (tmp_path / "broken").mkdir()
    (tmp_path / "broken/run.json").write_text("{")
    broken, torn = Library([tmp_path]).document("runs")["runs"]
    assert "is not JSON" in broken["fault"]
    assert torn["episodes"] == 12
