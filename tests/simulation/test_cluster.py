"""Real Dask clusters on the loopback interface."""

import json
import logging
import re
import signal
import socket
import subprocess
import sys
from contextlib import ExitStack, contextmanager
from pathlib import Path

import pytest

from blackjack import InputError, Rules
from blackjack.simulation import cluster, runs, simulate
from blackjack.simulation.goals import Goal
from blackjack.simulation.runs import Run, play_rounds
from blackjack.simulation.scenario import make_scenario
from blackjack.strategy.registry import PlanOptions
from tests.patience import PATIENCE
from tests.simulation.games import Raises

distributed = pytest.importorskip("distributed")

WORKER = """
import asyncio, sys
from distributed import Worker

async def serve():
    async with Worker(sys.argv[1], host="127.0.0.1", nthreads=2, dashboard=False) as worker:
        await worker.finished()

asyncio.run(serve())
"""
SCHEDULER_AND_WORKER = """
import asyncio
from distributed import Scheduler, Worker

async def serve():
    options = {"dashboard": False, "dashboard_address": "127.0.0.1:0"}
    async with Scheduler(host="127.0.0.1", port=0, **options) as scheduler:
        async with Worker(scheduler.address, host="127.0.0.1", nthreads=2, dashboard=False):
            print(scheduler.address, flush=True)
            await scheduler.finished()

asyncio.run(serve())
"""
BOT = """
import random
from blackjack import Player

class Oops(Exception):
    pass

class Moody(Player):
    def wants_to_hit(self, view):
        return view.hand.score < random.randint(12, 18)

class Broken(Player):
    def wants_to_hit(self, view):
        raise Oops("no idea")
"""


def new_scheduler():
    return distributed.LocalCluster(
        n_workers=0,
        host="127.0.0.1",
        scheduler_port=0,
        dashboard_address="127.0.0.1:0",
        scheduler_kwargs={"dashboard": False},
    )


@contextmanager
def worker(address, folder):
    command = [sys.executable, "-c", WORKER, address]
    with subprocess.Popen(command, cwd=folder, stderr=subprocess.DEVNULL) as process:
        try:
            yield process
        finally:
            process.kill()


@pytest.fixture(scope="module")
def staffed(tmp_path_factory):
    """A scheduler's address, and its two worker processes."""
    simulate(rounds=100)  # compiles the kernel, or each worker would
    with new_scheduler() as local, ExitStack() as stack:
        address, folder = local.scheduler_address, tmp_path_factory.mktemp("worker")
        workers = [stack.enter_context(worker(address, folder)) for _ in range(2)]
        with distributed.Client(address, set_as_default=False) as client:
            client.wait_for_workers(2, timeout=PATIENCE)
        yield address, workers


@pytest.fixture
def small_chunks(monkeypatch):
    monkeypatch.setitem(runs._CHUNK_ROUNDS, "compiled", (60_000, 60_000))
    monkeypatch.setitem(runs._CHUNK_ROUNDS, "python", (400, 400))


def play_with_mishap(address, mishap):
    """Check that the result is the local one, and return the notes."""
    scenarios, notes, reports = [make_scenario(Rules(), PlanOptions(strategy="counter"))], [], []

    def on_progress(so_far):
        reports.append(so_far)
        if len(reports) == 3:
            mishap()

    run = Run(seed=1, workers=1, scheduler=address, on_note=notes.append)
    remote = play_rounds(scenarios, Goal(500_000), run, on_progress)
    local = play_rounds(scenarios, Goal(500_000), Run(seed=1, workers=2))
    assert (remote.products == local.products).all()
    return notes


@pytest.mark.skipif(not hasattr(signal, "SIGSTOP"), reason="no way to freeze a process")
def test_a_frozen_worker_is_named_and_its_work_moved(staffed, small_chunks, monkeypatch):
    address, workers = staffed
    simulate(rounds=3e5, strategy="counter", scheduler=address)  # loading would look like freezing
    monkeypatch.setattr(cluster, "FROZEN_SECONDS", 4)
    try:
        notes = play_with_mishap(address, lambda: workers[0].send_signal(signal.SIGSTOP))
    finally:
        workers[0].send_signal(signal.SIGCONT)
    assert "has stopped answering" in notes[0]


def test_a_cluster_gives_the_local_result_even_when_a_worker_is_killed(staffed, small_chunks):
    address, workers = staffed
    play_with_mishap(address, workers[0].kill)
    assert workers[0].wait(PATIENCE) != 0


def test_a_precision_is_reached_alike_on_a_cluster(staffed):
    options = {"precision": 0.001, "seed": 3, "strategy": "counter"}
    assert simulate(scheduler=staffed[0], **options) == simulate(**options)


def test_a_users_rules_reach_the_workers_or_are_played_here(staffed, cli):
    flush_wins = f"{Path(__file__).parents[2] / 'examples' / 'flush_wins.py'}:FlushWins"
    arguments = ["simulate", "--rules", flush_wins, "--rounds", 200, "--seed", 1, "--json"]
    remote = cli(*arguments, "--scheduler", staffed[0])
    assert remote.json == cli(*arguments).json and "cannot be sent" not in remote.err
    options = {"rounds": 200, "seed": 1, "strategy": "under-19"}
    with pytest.warns(RuntimeWarning, match="cannot be sent"):  # no worker can import the tests
        assert simulate(Raises, scheduler=staffed[0], **options) == simulate(Raises, **options)


def test_a_lost_scheduler_keeps_the_finished_rounds(
    cli, small_chunks, caplog, monkeypatch, tmp_path
):
    def lose_it(scenarios, goal, run, on_progress):
        return play_rounds(scenarios, goal, run, lambda sums: (on_progress(sums), scheduler.kill()))

    monkeypatch.setattr(runs, "play_rounds", lose_it)
    command = [sys.executable, "-c", SCHEDULER_AND_WORKER]
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.DEVNULL}
    with subprocess.Popen(command, cwd=tmp_path, **pipes) as scheduler:
        try:
            address = scheduler.stdout.readline().decode().strip()
            logging.getLogger("distributed").addHandler(caplog.handler)
            run = cli("simulate", "--rounds", "1e12", "--scheduler", address, "--json")
        finally:
            scheduler.kill()
            logging.getLogger("distributed").removeHandler(caplog.handler)
    report = json.loads(run.out)
    assert (run.status, report["interrupted"], report["rounds"] > 0) == (2, True, True)
    assert "has gone away" in run.err
    assert not caplog.records


def test_a_bot_runs_on_workers_that_lack_its_file(staffed, small_chunks, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "bot.py").write_text(BOT)
    options = {"rounds": 1000, "seed": 2, "strategy": "bot.py:Moody"}
    assert simulate(scheduler=staffed[0], **options) == simulate(workers=1, **options)
    with pytest.raises(InputError, match=r"bot.py, line 14: Broken raised Oops with .* against"):
        simulate(rounds=100, strategy="bot.py:Broken", scheduler=staffed[0])


def test_trips_run_on_a_cluster(staffed, cli):
    arguments = ["risk", "--bankroll", 50, "--rounds", 100, "--trips", 5000, "--seed", 1, "--json"]
    assert cli(*arguments, "--scheduler", staffed[0]).json == cli(*arguments).json


def test_another_release_on_a_worker_is_refused(staffed, monkeypatch):
    monkeypatch.setattr("blackjack.simulation.workers.__version__", "0.1")
    with pytest.raises(InputError, match="same release"):
        simulate(rounds=100, scheduler=staffed[0])


class Unknown:
    """What a worker cannot import, as if its release lacked a module."""


def test_code_that_a_worker_lacks_is_named_and_does_not_end_it(staffed):
    with cluster.cluster(staffed[0], print) as workers:
        with pytest.raises(InputError, match="another version of the code"):
            list(workers.map(repr, [Unknown()]))
        assert list(workers.map(repr, [1])) == ["1"]


def test_another_python_or_dask_is_named(staffed, monkeypatch):
    notes, older = [], {"packages": {"python": "3.1", "distributed": None, "blackjack-lab": None}}
    monkeypatch.setattr("distributed.versions.get_versions", lambda packages=(): older)
    with cluster.cluster(staffed[0], notes.append):
        assert re.search(r"versions differ: a worker has python \S+, and this has 3.1", notes[0])


def test_a_scheduler_without_workers_is_not_waited_on_for_good(monkeypatch):
    monkeypatch.setattr(cluster, "PATIENCE_SECONDS", 0.3)
    with new_scheduler() as local, pytest.raises(InputError, match="has no workers"):
        simulate(rounds=100, scheduler=local.scheduler_address)


def test_an_unreachable_scheduler_gets_a_clear_error(cli, monkeypatch):
    monkeypatch.setattr(cluster, "CONNECT_SECONDS", 0.3)
    with socket.socket() as reserved:
        reserved.bind(("127.0.0.1", 0))
        run = cli("simulate", "--scheduler", f"tcp://127.0.0.1:{reserved.getsockname()[1]}")
    assert (run.status, run.out) == (2, "")
    assert "cannot be reached" in run.err
    assert "Traceback" not in run.err


def test_an_empty_address_starts_no_cluster(cli):
    assert "cannot be reached" in cli("simulate", "--scheduler", "").err


def test_the_missing_extra_is_named(cli, monkeypatch):
    monkeypatch.setitem(sys.modules, "distributed", None)
    run = cli("simulate", "--scheduler", "")
    assert run.status == 2
    assert "blackjack-lab[cluster]" in run.err
