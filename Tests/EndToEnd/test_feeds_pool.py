"""The pool runs feeds, a kill loses nothing, and a stall shows."""

import os
import signal
import subprocess
from datetime import timedelta

import numpy as np
import pytest

from grids import values
from harness import BINARY, CommandLine, Reply, is_running, wait_until
from weather_services import HOUR, gfs_path, last, observation, publish_run, steps_by_run, stored

MAP = "/map.json?center=41,11.5&zoom=8&size=320x200&base=none&marker=41,11&overlay=g"
MINUTE = timedelta(minutes=1)


def gfs(upstream, horizon="6h", **feed):
    feed = {"preset": "gfs", "poll": "0.2s", "steps": "3h", **feed}
    return {
        "sources": {"g": {"grid": "g", "feed": feed, "field": "temperature", "horizon": horizon, "host": upstream.url}}
    }


def latest(upstream, path="/latest"):
    return {"sources": {"g": {"grid": "g", "feed": {"url": upstream.url + path, "poll": "0.2s"}}}}


def pulls(pool):
    """The ids of the pool's children that run a feed."""

    def words(pid):
        with open(f"/proc/{pid}/cmdline") as file:
            return file.read().split("\0")

    return [pid for pid in pool.workers if "feed" in words(pid)]


def leftovers(folder):
    names = [path.relative_to(folder) for place in ("g", "tmp") for path in (folder / place).rglob("*")]
    return {str(name) for name in names if name.suffix != ".grid"} - {"g/.feed", "g/.feed/lock", "g/.feed/ledger.json"}


def test_the_pool_keeps_a_source_current(serve, upstream):
    upstream.on("/latest", Reply(observation(last(MINUTE) - MINUTE, 2)))
    site = serve(latest(upstream), workers=2)
    wait_until(lambda: site.pool.log("feed pulled"), "the first pull")
    upstream.on("/latest", Reply(observation(last(MINUTE), 7)))
    wait_until(lambda: len(site.pool.log("feed pulled")) == 2, "the second")
    wait_until(lambda: values(site.get(MAP))[0]["value"] == pytest.approx(7, abs=0.01), "the new frame")
    metrics = site.metrics()
    assert metrics['tilecast_feed_stalled{source="g"}'] == 0 and metrics['tilecast_feed_age_seconds{source="g"}'] < 180
    assert metrics['tilecast_feed_pulls_total{source="g",result="ok"}'] >= 1


def test_one_pull_runs_at_a_time_at_low_priority_and_ends_with_the_pool(start_pool, upstream, folder):
    upstream.on("/latest", Reply(observation(last(MINUTE)), hang=True))
    first = start_pool(latest(upstream), workers=2)
    wait_until(upstream.count, "a request")
    [child] = pulls(first)
    assert os.getpriority(os.PRIO_PROCESS, child) > os.getpriority(os.PRIO_PROCESS, first.process.pid)

    # A second pool shares the folder. Its other feed shows that it has had its turns.
    config = latest(upstream)
    config["sources"]["h"] = {"grid": "h", "feed": {"url": upstream.url + "/other", "poll": "0.2s"}}
    start_pool(config)
    wait_until(lambda: upstream.count("/other") >= 3, "the other feed")
    assert upstream.count("/latest") == 1

    upstream.on("/latest", Reply(observation(last(MINUTE))))
    assert first.stop() == 0 and not is_running(child)
    wait_until(lambda: stored(folder / "g"), "the second pool to take over")


def test_a_reload_replaces_the_feeds_and_a_killed_pull_is_started_again(serve, upstream, folder):
    upstream.on("/latest", Reply(hang=True))
    site = serve(latest(upstream))
    wait_until(upstream.count, "a request")
    os.kill(*pulls(site.pool), signal.SIGKILL)
    wait_until(lambda: upstream.count() == 2, "the next pull")
    assert (
        site.pool.log("chore cut short") and site.metrics()['tilecast_feed_pulls_total{source="g",result="error"}'] == 1
    )

    upstream.on("/moved", Reply(observation(last(MINUTE))))
    assert site.pool.reload(latest(upstream, "/moved"))
    wait_until(lambda: stored(folder / "g"), "the new feed")
    assert site.pool.stop() == 0 and not leftovers(folder)


@pytest.mark.parametrize("ending", [signal.SIGKILL, signal.SIGTERM])
def test_kills_at_any_moment_lose_nothing_and_leave_nothing(upstream, folder, serve, ending):
    run = last(6 * HOUR)
    publish_run(upstream, run, range(13), value=4)
    command_line = CommandLine(folder)
    (folder / "tmp").mkdir()
    environment = command_line.environment | {"TMPDIR": str(folder / "tmp")}
    command = [BINARY, "pull", "--config", command_line.write_config(gfs(upstream, "12h", steps="1h"))]
    random = np.random.default_rng(ending)
    for _ in range(6):
        with subprocess.Popen(command, env=environment, stdout=subprocess.PIPE, stderr=subprocess.STDOUT) as process:
            process.stdout.readline()
            with pytest.raises(subprocess.TimeoutExpired):
                process.wait(random.uniform(0, 0.04))
            process.send_signal(ending)
        assert ending == signal.SIGKILL or not leftovers(folder)
    subprocess.run(command, env=environment, check=True, capture_output=True)
    assert steps_by_run(folder / "g") == {run: list(range(13))} and not leftovers(folder)
    site = serve({"sources": {"g": {"grid": "g"}}})
    assert {values(site.get(f"{MAP}&time={run + n * HOUR:%FT%TZ}"))[0]["value"] for n in range(13)} == {4}


def test_a_pull_whose_reader_leaves_ends_and_leaves_nothing(upstream, folder):
    publish_run(upstream, last(6 * HOUR), range(13), value=4)
    command_line = CommandLine(folder)
    (folder / "tmp").mkdir()
    environment = command_line.environment | {"TMPDIR": str(folder / "tmp")}
    command = [BINARY, "pull", "--config", command_line.write_config(gfs(upstream, "12h", steps="1h"))]
    with subprocess.Popen(command, env=environment, stdout=subprocess.PIPE, stderr=subprocess.STDOUT) as process:
        process.stdout.readline()
    assert process.returncode == -signal.SIGPIPE and not leftovers(folder)


def test_a_stalled_model_shows_though_its_old_run_still_covers_the_present(serve, upstream, folder):
    old = last(6 * HOUR) - 24 * HOUR
    publish_run(upstream, old, range(0, 37, 3))
    site = serve(gfs(upstream, "36h", steps="3h"))
    wait_until(lambda: site.pool.log("feed pulled"), "the pull")
    wait_until(lambda: "stalled" in str(site.get(MAP).json["warnings"]), "the warning")
    assert site.get(MAP).json["degraded"] and site.get(MAP + "&degraded=refuse").status == 503
    assert site.metrics()['tilecast_feed_stalled{source="g"}'] == 1

    def red_pixels(query):
        target = MAP.replace(".json", ".png").replace("&marker=41,11", "") + query
        red, green, _ = np.asarray(site.get(target).image.convert("RGB"), int).transpose(2, 0, 1)
        return (red - green > 100).sum()

    assert red_pixels("&timestamp=false") > 50 and red_pixels("&max_age=3d") == 0
    for unharmed in (f"&time={old + 3 * HOUR:%FT%TZ}", f"|run:{old:%FT%TZ}"):
        assert not site.get(MAP + unharmed).json["degraded"]

    publish_run(upstream, old + 24 * HOUR, range(0, 10, 3))
    wait_until(lambda: not site.get(MAP).json["degraded"], "the new run")
    wait_until(lambda: site.metrics()['tilecast_feed_stalled{source="g"}'] == 0, "the metric")


def test_a_failing_feed_is_logged_and_counted_and_its_file_is_tried_ever_more_rarely(serve, upstream):
    run = last(6 * HOUR)
    publish_run(upstream, run, [0])
    upstream.on(gfs_path(run, 0), Reply(status=400))
    site = serve(gfs(upstream, "0h", poll="0.1s"))

    def count():
        return sum(value for name, value in site.metrics().items() if name.startswith("tilecast_feed_pulls_total"))

    wait_until(lambda: count() > upstream.count(gfs_path(run, 0)) + 1, "pulls that leave the file alone")
    assert "HTTP 400" in site.pool.log("feed failed")[0]["reason"]
    assert site.metrics()['tilecast_feed_stalled{source="g"}'] == 1 and site.get(MAP).json["degraded"]
