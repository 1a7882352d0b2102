import re
import shutil
import subprocess

import pytest

from tests.install.serving import ROOT


@pytest.fixture(scope="module")
def clone(tmp_path_factory):
    """The files that git would hold if the working tree were committed now.

    Only its core is compiled, which takes seconds. tests/compiled has the whole build.
    """
    folder = tmp_path_factory.mktemp("a clone")
    command = ["git", "ls-files", "-z", "--cached", "--others", "--exclude-standard"]
    for name in subprocess.check_output(command, cwd=ROOT, encoding="utf-8").split("\0"):
        if (ROOT / name).is_file():
            (folder / name).parent.mkdir(parents=True, exist_ok=True)
            shutil.copy(ROOT / name, folder / name)
    hook = folder / "hatch_build.py"
    text, count = re.subn(r'(?m)^    "(?!core/)[^"]+\.py",\n', "", hook.read_text("utf-8"))
    assert count
    hook.write_text(text, "utf-8")
    return folder
