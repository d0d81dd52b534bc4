"""What is installed: the pins suit every system, and the wheel has the page's files."""

import tomllib
from itertools import product
from pathlib import Path

import pytest
from hatchling.builders.wheel import WheelBuilder
from packaging.requirements import Requirement

ROOT = Path(__file__).parent.parent
SYSTEMS = [("linux", "x86_64"), ("win32", "AMD64"), ("darwin", "arm64"), ("darwin", "x86_64")]


def in_force(lines, environment):
    requirements = (Requirement(line) for line in lines if line and not line.startswith("#"))
    return [each for each in requirements if not each.marker or each.marker.evaluate(environment)]


@pytest.mark.parametrize(("system", "python"), [*product(SYSTEMS, ["3.11", "3.15"])])
def test_each_dependency_has_one_pin_that_it_allows(system, python):
    environment = {
        "sys_platform": system[0],
        "platform_machine": system[1],
        "python_version": python,
    }
    project = tomllib.loads((ROOT / "pyproject.toml").read_text())["project"]
    extras = [line for extra in project["optional-dependencies"].values() for line in extra]
    pins = in_force((ROOT / "constraints.txt").read_text().splitlines(), environment)
    for wanted in in_force(project["dependencies"] + extras, environment):
        if wanted.name != project["name"]:
            (pin,) = (each for each in pins if each.name == wanted.name)
            assert str(pin.specifier).removeprefix("==") in wanted.specifier


def test_the_wheel_holds_every_file_that_is_not_python():
    package = ROOT / "src" / "blackjack"
    files = (path for path in package.rglob("*.*") if "__pycache__" not in path.parts)
    wanted = {path.relative_to(package.parent) for path in files if path.suffix != ".py"}
    packed = {
        Path(each.distribution_path) for each in WheelBuilder(str(ROOT)).recurse_included_files()
    }
    assert Path("blackjack/ui/web/page/index.html") in wanted <= packed
