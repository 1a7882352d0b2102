import shutil
import subprocess

import pytest

from tests.install.serving import ROOT


@pytest.fixture(scope="module")
def clone(tmp_path_factory):
    """The files that git would hold if the working tree were committed now."""
    folder = tmp_path_factory.mktemp("a clone")
    command = ["git", "ls-files", "-z", "--cached", "--others", "--exclude-standard"]
    for name in subprocess.check_output(command, cwd=ROOT, encoding="utf-8").split("\0"):
        if (ROOT / name).is_file():
            (folder / name).parent.mkdir(parents=True, exist_ok=True)
            shutil.copy(ROOT / name, folder / name)
    return folder
