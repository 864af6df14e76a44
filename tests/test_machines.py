"""Other people's machines."""

import asyncio
import os
import shutil
import subprocess
import sys
from pathlib import Path

import numpy as np
import pandas as pd
import pytest
from latex import assert_fit_an_article

from rlsort import InputError
from rlsort.analysis.tables import save_table
from rlsort.learning import streams
from rlsort.pipeline.slurm import poll_within

ROOT = Path(__file__).parents[1]
SMALLEST_KERNEL = "import rlsort; print(len(list(rlsort.sort(rlsort.QTable(2), [2, 1]))))"


def python(code, **environment):
    variables = os.environ | {name: str(value) for name, value in environment.items()}
    command = [sys.executable, "-c", code]
    done = subprocess.run(command, env=variables, capture_output=True, text=True, check=False)
    return (done.stdout + done.stderr).strip().splitlines()[-1]


def test_kernels_need_no_home_and_survive_a_damaged_or_foreign_cache(tmp_path):
    shared = tmp_path / "shared" / f"rlsort-kernels-{os.getuid()}"
    shared.mkdir(parents=True)
    shared.chmod(0o777)  # Anyone could plant a kernel here.
    machine = {"HOME": "/no/such/home", "TMPDIR": tmp_path, "NUMBA_CACHE_DIR": shared.parent}
    assert python(SMALLEST_KERNEL, **machine) == "1"
    assert not list(shared.iterdir())
    (index,) = tmp_path.glob("rlsort-kernels-*/*.nbi")
    index.write_bytes(b"")
    assert python(SMALLEST_KERNEL, **machine) == "1"
    assert index.stat().st_size


def test_the_library_says_what_to_do_about_uncompiled_kernels():
    assert "Unset NUMBA_DISABLE_JIT" in python(SMALLEST_KERNEL, NUMBA_DISABLE_JIT=1)


def test_the_library_needs_no_module_that_windows_lacks():
    code = "import sys, numba, pandas, scipy.stats; sys.modules.update(fcntl=None, resource=None)\n"
    assert python(code + "import rlsort; print(len(rlsort.run_trial(3).trials))") == "2"


def test_a_numpy_that_draws_other_numbers_is_refused(monkeypatch):
    monkeypatch.setattr(np.random, "default_rng", lambda s: np.random.Generator(np.random.SFC64(s)))
    streams._check_numpy.cache_clear()
    with pytest.raises(InputError, match="draws other random numbers"):
        streams.stream(1)


@pytest.mark.parametrize(("min_job_age", "slept"), [(30, 15), (3600, 180), (0, 180), (None, 180)])
def test_slurm_is_polled_before_it_forgets_a_job(min_job_age, slept):
    class Executor:
        next_seconds_between_status_checks = 180

        async def sleep(self):
            self.slept = self.next_seconds_between_status_checks

    poll_within(Executor, min_job_age)
    asyncio.run((executor := Executor()).sleep())
    assert executor.slept == slept


def test_users_text_stays_text_in_a_spreadsheet_and_in_latex(tmp_path):
    names = ["=cmd.py:x", r"50% of_\input{a}&$#^~[1].py:f"]
    save_table(pd.DataFrame({"Arm": names, "Gain": -1.5}), tmp_path / "t.csv", tmp_path / "t.tex")
    assert pd.read_csv(tmp_path / "t.csv").to_numpy().tolist() == [
        ["'=cmd.py:x", -1.5],
        [names[1], -1.5],
    ]
    assert_fit_an_article([tmp_path / "t.tex"], tmp_path)


# Stands in for Python, pip and uv, so that the installer's own decisions show with no network.
MOCK = """#!/bin/sh
echo "$0 $*" >> "$LOG"
case "$*" in
*version_info*) exit $TOO_OLD ;;
*_base_executable*) echo "$BASE" ;;
"-m venv --clear .venv") rm -rf .venv; mkdir -p .venv/bin; cp "$BASE" .venv/bin/python ;;
*"-m pip"*) cp "$BASE" .venv/bin/uv ;;
esac
"""


def test_the_installer_remakes_a_venv_that_no_longer_fits(tmp_path):
    clone, log, base = tmp_path / "clone", tmp_path / "log", tmp_path / "base"
    shutil.copytree(ROOT / "envs", clone / "envs")
    for mock in (base, tmp_path / "python3"):  # The second is another environment's, with no pip.
        mock.write_text(MOCK)
        mock.chmod(0o755)

    def install(folder, too_old=0):
        log.write_text("")
        variables = {
            "PATH": f"{tmp_path}:{os.defpath}",
            "LOG": log,
            "BASE": base,
            "TOO_OLD": str(too_old),
        }
        command = ["sh", folder / "envs/install.sh"]
        done = subprocess.run(command, env=variables, capture_output=True, text=True, check=False)
        assert "python3 -m" not in log.read_text()
        return done.returncode, "-m venv" in log.read_text(), "3.15 or later" in done.stderr

    assert install(clone, too_old=1) == (1, False, True)
    assert install(clone) == (0, True, False)
    assert install(clone) == (0, False, False)
    assert install(clone, too_old=1) == (1, False, True)  # Nor does an older Python's .venv serve.
    assert install(clone.rename(tmp_path / "moved")) == (0, True, False)
