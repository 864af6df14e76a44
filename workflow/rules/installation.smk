# Name a wrong Snakemake or Python, or a missing library in one line.
# Any old Snakemake must be able to run this.

import os
import sys
from importlib.util import find_spec

import snakemake


def check_installation():
    have, needed = snakemake.__version__, "9.27"

    def stop(problem):
        remedy = (
            "Run `sh envs/install.sh` and `. .venv/bin/activate`, or pip install rlsort's folder."
        )
        print(f"rlsort needs Snakemake {needed}{problem}. {remedy}", file=sys.stderr, flush=True)
        os._exit(1)  # Snakemake 7 would add a traceback to sys.exit.

    if not have.startswith(needed + "."):
        stop(f", and this is {have}")
    if sys.version_info < (3, 15):
        stop(f" on Python 3.15 or later, and this is Python {sys.version.split()[0]}")
    modules = ["numpy", "pandas", "psutil", "pyarrow", "pydantic", "yaml", "ruamel.yaml", "tqdm"]
    if not workflow.deployment_settings.deployment_method:  # Otherwise jobs bring their own.
        modules += ["jinja2", "matplotlib", "numba", "scipy"]
    missing = ", ".join(m for m in modules if not (find_spec(m.split(".")[0]) and find_spec(m)))
    if missing:
        stop(f" and its own libraries, and this is {have} without {missing}")


check_installation()
