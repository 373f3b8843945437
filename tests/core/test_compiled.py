"""Kernels come back from the disk cache without the compiler, which must still work afterwards."""

import os
import subprocess
import sys

KERNELS = """
import numpy as np
from phrasescope.compiled import kernel

@kernel
def doubled(values):
    result = np.empty_like(values)
    for i in range(len(values)):
        result[i] = 2 * values[i]
    return result

@kernel
def total(values):
    return doubled(values).sum()
"""


def test_a_cached_kernel_runs_without_the_compiler_and_new_ones_still_compile(tmp_path):
    (tmp_path / "kernels.py").write_text(KERNELS)

    def printed(code):
        program = f"import sys; sys.path.insert(0, {str(tmp_path)!r}); from kernels import *; {code}"
        environment = os.environ | {"NUMBA_CACHE_DIR": str(tmp_path / "cache")}
        return subprocess.check_output([sys.executable, "-c", program], env=environment, text=True).strip()

    run = "print(doubled(np.arange(3)), 'numba.np.arraymath' in sys.modules)"
    assert printed(run) == "[0 2 4] True"
    assert printed(f"{run}; print(total(np.arange(3)))") == "[0 2 4] False\n6"
