"""Each recipe in CONTRIBUTING.md works as it is printed, in a copy of the project."""

import os
import re
import shutil
import subprocess
import sys

import pytest

from tests.process import ROOT

GUIDE = (ROOT / "CONTRIBUTING.md").read_text()
ALSO_RUN = {
    "a screen": ["tests/test_menu.py"],
    "a setting": [],
    "a kind of game": ["tests/test_menu.py", "tests/house/tables/test_contract.py"],
}


def follow(recipe, project):
    """Makes each change, and returns the files of tests that the recipe adds."""
    section = GUIDE.split(f"\n## Add {recipe}\n")[1].split("\n## ")[0]
    blocks = re.findall(r"```(\w+)\n(?:#|---) (\S+)\n(.*?)```", section, re.S)
    added = [name for kind, name, _ in blocks if kind == "python"]
    if all((project / name).exists() for name in added):
        pytest.skip("This checkout has followed the recipe, and runs its tests itself.")
    for kind, name, body in blocks:
        path = project / name
        if kind == "python":
            path.write_text(body)
            continue
        lines = body.splitlines(keepends=True)
        old = "".join(line[1:] for line in lines if line[0] != "+")
        new = "".join(line[1:] for line in lines if line[0] != "-")
        assert path.read_text().count(old) == 1, f"{name} does not have just one\n{old}"
        path.write_text(path.read_text().replace(old, new))
    return [name for name in added if name.startswith("tests/")]


@pytest.mark.parametrize("recipe", ALSO_RUN)
def test_a_recipe_works_as_printed(tmp_path, recipe):
    for folder in ("app", "ssh_server", "tests"):
        shutil.copytree(ROOT / folder, tmp_path / folder)
    shutil.copy(ROOT / "pyproject.toml", tmp_path)
    tests = follow(recipe, tmp_path)
    assert tests
    environment = os.environ | {"PYTHONPATH": str(tmp_path)}
    for command in (["ruff", "check", "app", *tests], ["pytest", "-q", *tests, *ALSO_RUN[recipe]]):
        result = subprocess.run(
            [sys.executable, "-m", *command],
            cwd=tmp_path,
            env=environment,
            capture_output=True,
            text=True,
        )
        assert result.returncode == 0, result.stdout + result.stderr
