"""The disk cache of kernels, which builds on parts of numba that are not public."""

import os
import subprocess
import sys

import pytest

HELPERS = """
from typing import NamedTuple
from phrasescope.compiled import inlined

class Pair(NamedTuple):
    first: int
    second: int

@inlined
def combined(pair):
    return pair.first + pair.second
"""
KERNELS = """
import numpy as np
from phrasescope.compiled import kernel
from toy.helpers import Pair, combined

@kernel
def repeated(pair):
    return np.full(2, combined(pair))

@kernel
def total(pair):
    return repeated(pair).sum()
"""
RUN = "print(repeated(Pair(3, 4)), 'numba.np.arraymath' in sys.modules)"


@pytest.fixture
def package(tmp_path):
    folder = tmp_path / "toy"
    folder.mkdir()
    (folder / "helpers.py").write_text(HELPERS)
    (folder / "kernels.py").write_text(KERNELS)
    assert printed(folder, RUN) == "[7 7] True"
    return folder


def printed(package, code):
    program = f"import sys; sys.path.insert(0, {str(package.parent)!r}); from toy.kernels import *; {code}"
    environment = os.environ | {"NUMBA_CACHE_DIR": str(package / "cache")}
    return subprocess.check_output([sys.executable, "-Bc", program], env=environment, text=True).strip()


def test_a_cached_kernel_runs_without_the_compiler_and_new_ones_still_compile(package):
    assert printed(package, f"{RUN}; print(total(Pair(3, 4)))") == "[7 7] False\n14"


def test_an_upgrade_may_change_a_helper_or_move_a_class(package):
    (package / "helpers.py").write_text(HELPERS.replace(" + ", " * "))
    assert printed(package, RUN) == "[12 12] True"
    (package / "helpers.py").rename(package / "moved.py")
    (package / "kernels.py").write_text(KERNELS.replace("helpers", "moved"))
    assert printed(package, RUN) == "[12 12] True"
