"""Output that cannot be written, and Ctrl-C before the program has loaded."""

import errno
import os
import subprocess
import sys
from pathlib import Path

import pytest

COMMAND = [sys.executable, "-m", "blackjack"]
on_unix = pytest.mark.skipif(not Path("/dev/full").exists(), reason="needs /dev/full")


def run_python(script, *arguments):
    return subprocess.run([sys.executable, "-c", script, *arguments], capture_output=True)


@on_unix
@pytest.mark.parametrize("arguments", [["rules"], ["chart", "--format", "csv"], ["--help"]])
def test_a_full_disk_is_named(arguments):
    with Path("/dev/full").open("wb") as full:
        done = subprocess.run([*COMMAND, *arguments], stdout=full, stderr=subprocess.PIPE)
    assert done.returncode == 2
    assert done.stderr == b"Error: The output cannot be written: No space left on device.\n"


@on_unix
@pytest.mark.parametrize(
    ("closed", "status"), [(">&-", 0), ("<&- >&- 2>&-", 0), ("1</dev/null", 2)]
)
def test_closed_streams_give_no_traceback(closed, status):
    script = f'"$@" --seed 1 {closed}'
    done = subprocess.run(["sh", "-c", script, "sh", *COMMAND], input=b"s\n", capture_output=True)
    assert (done.returncode, b"Traceback" in done.stderr) == (status, False)


@pytest.mark.parametrize(("platform", "is_quiet"), [("win32", True), ("linux", False)])
def test_a_closed_pipe_on_windows_is_an_invalid_argument(platform, is_quiet):
    done = run_python(
        "import sys, blackjack.cli.main as cli\n"
        "def fail(_):\n"
        f"    sys.platform = {platform!r}\n"
        f"    raise OSError({errno.EINVAL}, {os.strerror(errno.EINVAL)!r})\n"
        "cli.run = fail\n"
        "cli.main()"
    )
    assert ((done.returncode, done.stderr) == (0, b"")) is is_quiet


@pytest.mark.parametrize("module", ["typing", "click", "blackjack.game.cards", "numpy"])
def test_ctrl_c_while_a_module_loads(module):
    done = run_python(
        "import sys\n"
        "class Interrupter:\n"
        "    def find_spec(self, name, *_):\n"
        f"        if name == {module!r}:\n"
        "            raise KeyboardInterrupt\n"
        f"sys.modules.pop({module!r}, None)\n"
        "sys.meta_path.insert(0, Interrupter())\n"
        "from blackjack.cli.main import main\n"
        "main()",
        "edge",
    )
    assert (done.returncode, done.stderr.strip()) == (130, b"")
