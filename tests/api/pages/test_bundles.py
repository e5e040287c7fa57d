"""Checks scripts/bundle.js, and that the server finds the files which that script has built."""

import re
import shutil
import subprocess

import pytest

from app.api.frontend.assets import FILES, style_sheet_name
from tests.support.servers import ROOT


def test_the_style_sheets_of_every_template_are_served():
    templates = "".join(path.read_text("utf-8") for path in (ROOT / "app/templates").rglob("*.html"))
    calls = [re.findall(r'"(.+?)"', call) for call in re.findall(r"\bstyles\((.*?)\)", templates)]
    assert calls and {style_sheet_name(*names) for names in calls} <= FILES.keys()


# The test needs Node, which the `browser` mark also stands for.
@pytest.mark.browser
def test_the_check_fails_after_a_change_until_the_files_are_built_again(tmp_path):
    for folder in ("app/static", "app/templates", "scripts"):
        shutil.copytree(ROOT / folder, tmp_path / folder)
    shutil.copy(ROOT / "package.json", tmp_path)
    (tmp_path / "node_modules").symlink_to(ROOT / "node_modules")

    def bundle(*arguments):
        command = ["node", "scripts/bundle.js", *arguments]
        return subprocess.run(command, cwd=tmp_path, capture_output=True, text=True)

    with (tmp_path / "app/static/js/site/frame.js").open("a") as source:
        source.write("console.log(1);")
    stale = bundle("--check")
    assert stale.returncode == 1 and "node scripts/bundle.js" in stale.stderr
    assert bundle().returncode == bundle("--check").returncode == 0
