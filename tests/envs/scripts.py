"""Running code as a user's script would."""

import os
import re
import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).parents[2]


def run(code, **environ):
    done = subprocess.run(
        [sys.executable, "-c", code],
        cwd=ROOT,
        env=os.environ | environ,
        capture_output=True,
        text=True,
        timeout=300,
    )
    assert (done.returncode, done.stderr) == (0, "")
    return done.stdout


def manuals_sample(call):
    """Run the first sample that makes this call. Gives the names that it leaves behind."""
    text, scope = (ROOT / "docs/bot-authors/research.md").read_text("utf-8"), {}
    samples = re.findall(r"```python\n(.*?)```", text, re.S)
    exec(next(sample for sample in samples if f".{call}(" in sample), scope)
    return scope
