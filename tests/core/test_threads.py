import os
import subprocess
import sys
import threading

import numpy as np
import pytest

from phrasescope.api import watching
from phrasescope.errors import Cancelled
from phrasescope.numerics import compiled
from phrasescope.numerics.threads import map_on_threads
from phrasescope.progress import Progress
from phrasescope.reading.vectors.native import write_native
from phrasescope.spaces.space import Space
from phrasescope.training.epochs import run_epochs
from phrasescope.training.recovery import run_and_save
from phrasescope.training.settings import RunSettings

LATE_SCIPY = """
import numpy
from threadpoolctl import threadpool_info
from phrasescope.numerics.threads import one_blas_thread

def threads():
    return [library["num_threads"] for library in threadpool_info() if library["user_api"] == "blas"]

with one_blas_thread:
    pass
import scipy.linalg.cython_blas
before = threads()
with one_blas_thread:
    assert set(threads()) <= {1}, threads()
assert threads() == before
"""


def test_the_limit_reaches_scipys_blas_even_if_that_is_loaded_later():
    subprocess.run(
        [sys.executable, "-c", LATE_SCIPY], env=os.environ | {"OPENBLAS_NUM_THREADS": "2"}, check=True
    )


def test_cancel_does_not_wait_for_a_piece_and_nothing_is_reported_after_it():
    snapshots, workers, released = [], [], threading.Event()
    progress = Progress(on_snapshot=snapshots.append)

    def learn(step):
        workers.append(threading.current_thread())
        progress.cancel()
        released.wait(60)
        return 1.0, 1

    with pytest.raises(Cancelled):
        run_epochs(np.ones(3, int), learn, pytest.fail, 1, RunSettings(threads=1), progress)
    assert workers[0].is_alive()
    released.set()
    workers[0].join()
    assert (len(workers), snapshots) == (1, [])


@pytest.mark.parametrize("threads", [1, 2])
def test_cancel_does_not_wait_for_the_compiler(threads):
    from numba.core.compiler_lock import global_compiler_lock

    @compiled.inlined
    def doubled(value):
        return 2 * value

    progress = Progress()
    doubled.made()
    with global_compiler_lock, pytest.raises(Cancelled), watching(progress):
        threading.Timer(0.1, progress.cancel).start()
        map_on_threads(doubled, [1], threads)
    assert doubled(1) == 2


@pytest.mark.parametrize(("ending", "written"), [("cancel", 0), ("interrupt", 2)])
def test_only_cancel_cuts_the_writing_of_a_snapshot_short(home, ending, written):
    progress, whole = Progress(), []
    progress.wants_checkpoint = True

    def write(space, path, **aside):
        getattr(progress, ending)()
        write_native(space, path, **aside)
        whole.append(path)

    def run():
        progress.stage("Training")
        progress.checkpoint(lambda: Space(("a",), np.ones((1, 2))))
        progress.check()

    with pytest.raises(Cancelled):
        run_and_save("method", ".space", run, pytest.fail, write, progress)
    assert (len(whole), progress.status.stage) == (written, "Training")
    assert {*home.glob("unfinished/*")} == {*whole}
