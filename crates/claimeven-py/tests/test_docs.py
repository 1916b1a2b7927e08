"""The examples in the README and the docs, run with the `claimeven` that the wheel installs."""

import doctest
import os
import re
import subprocess
import sys
import sysconfig
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[3]
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").rglob("*.md"))]
BLOCK = re.compile(r"^(<!-- not tested: [^\n]+ -->\n)?```(\w*)\n(.*?)^```\n", re.DOTALL | re.MULTILINE)
# Doctest, cargo and `.ci/npm` run the first three. The others hold no commands.
RUN_ELSEWHERE_OR_DATA = {"pycon", "rust", "js", "text", "json", "toml", "yaml"}


def run(interpreter, text, folder):
    path = f"{sysconfig.get_path('scripts')}{os.pathsep}{os.environ['PATH']}"
    environment = {**os.environ, "PATH": path, "CLAIMEVEN_CACHE": str(folder / "cache")}
    done = subprocess.run(
        [*interpreter, "-c", text], check=False, cwd=folder, env=environment, input="", capture_output=True, text=True
    )
    assert done.returncode == 0, f"{text}\n{done.stdout}\n{done.stderr}"
    return done.stdout


def name_of(page):
    return str(page.relative_to(ROOT))


@pytest.mark.parametrize("page", PAGES, ids=name_of)
def test_every_example_runs_and_prints_what_the_page_shows(page, tmp_path):
    shell = ["bash", "-euo", "pipefail"]
    for is_skipped, language, text in BLOCK.findall(page.read_text()):
        # A block whose first line is a file's name in a comment is that file.
        if name := re.match(r"# (\w+\.\w+)\n", text):
            (tmp_path / name[1]).write_text(text)
        elif is_skipped or language in RUN_ELSEWHERE_OR_DATA:
            continue
        elif language == "console":
            command, shown = text.removeprefix("$ ").split("\n", 1)
            printed = run(shell, command, tmp_path)
            assert doctest.OutputChecker().check_output(shown, printed, doctest.ELLIPSIS), f"{command}\n{printed}"
        else:
            run({"sh": shell, "python": [sys.executable]}[language], text, tmp_path)


@pytest.mark.parametrize("page", [*PAGES, ROOT / "CHANGELOG.md", *ROOT.glob("crates/*/README.md")], ids=name_of)
def test_every_link_leads_to_a_file_and_a_heading(page):
    for path, anchor in re.findall(r"\]\((?!http)([^)#]*)#?([^)]*)\)", BLOCK.sub("", page.read_text())):
        target = page.parent / path if path else page
        assert target.exists(), path
        if anchor:
            headings = re.findall(r"^#+ (.*)", target.read_text(), re.MULTILINE)
            assert anchor in [re.sub(r"[^\w -]", "", it).lower().replace(" ", "-") for it in headings], path
