"""A pytest plugin that saves time. No test depends on it."""

import gc
import hashlib
import os
import pickle
from functools import cache
from uuid import uuid4

import pytest
from textual.cache import LRUCache
from xdist.scheduler import LoadFileScheduling

from blackjack.variants import compiler, is_built_in

# The long parts come first, so that no process is left with one at the end. One process takes the
# whole of each, as its tests ask about the same tables. The other files are handed out one by one.
PARTS = [
    ("tests/simulation/",),
    ("tests/ui/web/test_browser/",),
    ("tests/analysis/",),
    ("tests/training/", "tests/course/"),
    ("tests/ui/web/",),
    ("tests/storage/",),
    ("tests/test_docs.py",),
    ("tests/ui/app/",),
    ("tests/variants/",),
    ("tests/files/",),
    ("tests/test_notebook.py",),
    ("tests/gym/", "tests/test_examples.py"),
]


def part_of(nodeid):
    return next((n for n, part in enumerate(PARTS) if nodeid.startswith(part)), len(PARTS))


class ByPart(LoadFileScheduling):
    def _split_scope(self, nodeid):
        part = part_of(nodeid)
        return PARTS[part][0] if part < len(PARTS) else super()._split_scope(nodeid)


def pytest_configure():
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")  # each core has its own tests to run
    gc.set_threshold(5_000, 200)  # new objects are searched soon, and those that last seldom


def pytest_collection_modifyitems(items):
    items.sort(key=lambda item: part_of(item.nodeid))


def pytest_xdist_make_scheduler(config, log):
    return ByPart(config, log) if config.option.dist == "loadfile" else None


def pytest_collection_finish():
    gc.freeze()  # the modules and the tests are never garbage


def pytest_sessionfinish():
    gc.freeze()  # or pytest would search all that the caches hold, five times over


def shared(function, folder):
    """The function, with its answers kept where the run's other processes find them."""

    def call(*arguments):
        if not is_built_in(arguments[0]):  # made-up games may have the same name
            return function(*arguments)
        question = repr((function.__name__, arguments))
        path = folder / hashlib.sha256(question.encode()).hexdigest()
        if path.exists():
            return pickle.loads(path.read_bytes())
        answer, draft = function(*arguments), folder / uuid4().hex
        draft.write_bytes(pickle.dumps(answer))
        draft.replace(path)
        return answer

    return call


@pytest.fixture(scope="session", autouse=True)
def shared_analysis(request, tmp_path_factory):
    """Each chart and each study of a count is worked out once in a run, and each graph is kept."""
    if not hasattr(request.config, "workerinput"):
        yield
        return
    from blackjack.analysis import derive  # these load NumPy, which must find its setting made
    from blackjack.analysis.counts import correlations, study

    folder = tmp_path_factory.getbasetemp().parent / "analysis"  # new for each run
    folder.mkdir(exist_ok=True)
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(compiler, "_graph_or_reason", cache(compiler._graph_or_reason.__wrapped__))
        for module, name in (
            (derive, "derive_chart"),
            (study, "study"),
            (study, "survey"),
            (correlations, "effects_of_removal"),
        ):
            patch.setattr(module, name, shared(getattr(module, name), folder))
        yield


@pytest.fixture(scope="session", autouse=True)
def one_estimate_for_each_record():
    """The draws of a player's mistakes are seeded, and many tests report on the same saved file."""
    from blackjack.training.readiness.play import Play

    draw, known = Play._chances.func, LRUCache(12)

    def draw_once(play):
        if (key := (play.rules, repr(play.memories))) not in known:
            known[key] = draw(play)
        return known[key]

    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(Play._chances, "func", draw_once)
        yield
