"""What runs in a worker process: it makes each call that the server sends, and answers."""

import faulthandler
import os
import pickle
import signal
import traceback

from crownlands.core.support import slow
from crownlands.workers.pickling import pack
from crownlands.workers.pipes import private_pipes
from crownlands.workers.results import Results


def serve() -> None:
    """Answer calls until the input closes. Each is pickled twice, so a bad one spoils no other."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    calls, answers = private_pipes()
    slow.runner.set(Results().run_here)
    while True:
        try:
            seconds, call = pickle.load(calls)
            # This shows where the work is stuck and ends the process, even once the server is gone.
            faulthandler.dump_traceback_later(seconds, exit=True)
            answer = _answer(call)
            faulthandler.cancel_dump_traceback_later()
            pickle.dump(answer, answers)
            answers.flush()
        except (EOFError, pickle.UnpicklingError, OSError):
            os._exit(0)


def _answer(call: bytes) -> bytes:
    try:
        function, args = pickle.loads(call)
        return pack((function(*args), None))
    except Exception as error:
        error.add_note(f"In a worker process:\n{traceback.format_exc()}")
        return pack((None, error))
