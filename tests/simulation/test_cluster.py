"""Real Dask clusters on the loopback interface."""

import socket
import subprocess
import sys
from contextlib import ExitStack, contextmanager

import pytest
from blackjack.simulation.setup import Choices, make_setup

from blackjack import InputError, Rules
from blackjack.simulation import cluster, simulate
from blackjack.simulation.runs import Run, play_rounds

distributed = pytest.importorskip("distributed")

WORKER = """
import asyncio, sys
from distributed import Worker

async def serve():
    async with Worker(sys.argv[1], host="127.0.0.1", nthreads=2, dashboard=False) as worker:
        await worker.finished()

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
    with new_scheduler() as local, ExitStack() as stack:
        address, folder = local.scheduler_address, tmp_path_factory.mktemp("worker")
        workers = [stack.enter_context(worker(address, folder)) for _ in range(2)]
        with distributed.Client(address, set_as_default=False) as client:
            client.wait_for_workers(2, timeout=60)
        yield address, workers


def test_a_cluster_gives_the_local_result_even_when_a_worker_is_killed(staffed):
    address, workers = staffed
    setup, shoes = make_setup(Rules(), Choices(strategy="counter")), []

    def kill_one(so_far):
        shoes.append(so_far.shoes)
        if len(shoes) == 3:
            workers[0].kill()

    remote = play_rounds([setup], 30_000_000, Run(seed=1, workers=1, scheduler=address), kill_one)
    local = play_rounds([setup], 30_000_000, Run(seed=1, workers=2))
    assert workers[0].poll() is not None
    assert remote.rounds == local.rounds
    assert (remote.products == local.products).all()


def test_a_bot_runs_on_workers_that_lack_its_file(staffed, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "bot.py").write_text(BOT)
    options = {"rounds": 4000, "seed": 2, "strategy": "bot.py:Moody"}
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
