"""The command that every rule runs: `stage.py results/logs/NAME.log`.

With no argument it is a worker, and with `--examine` the process in which users' code is tried.
"""

import gc
import os
import sys
from pathlib import Path

# Jobs are short, and collecting garbage during the imports is a fifth of their time.
gc.set_threshold(200_000)

# A notebook's backend, or a debugging switch, must not reach the jobs.
os.environ["MPLBACKEND"] = "agg"
os.environ.pop("NUMBA_DISABLE_JIT", None)
os.environ["ARROW_DEFAULT_MEMORY_POOL"] = "system"  # Its own keeps what a job has freed.

# JAX's flags would change a network's weights. Only the choice of a device and its memory stay.
DEVICE = ("JAX_PLATFORM", "JAX_CUDA_VISIBLE", "JAX_ROCM_VISIBLE", "XLA_PYTHON_CLIENT_")
for name in list(os.environ):
    if name.startswith(("JAX_", "XLA_", "TF_XLA_", "PJRT_NPROC")) and not name.startswith(DEVICE):
        del os.environ[name]

# Run the rlsort that this workflow came with, whichever environment the job is in.
root = Path(__file__).parents[2]
if (root / "src").is_dir():
    sys.path.insert(0, str(root / "src"))
else:
    sys.path.append(str(root.parents[1]))

from rlsort.pipeline import supervisor, watch, workers  # noqa: E402

if __name__ == "__main__":  # A child that users' code spawns imports this file again.
    match sys.argv[1:]:
        case ["--examine", descriptor]:
            watch.import_from_source()
            from rlsort.pipeline import examinee

            examinee.serve(int(descriptor))
        case [log]:
            sys.exit(supervisor.supervise(Path(log)))
        case _:
            workers.serve()
            os._exit(0)  # Unloading the libraries is slow.
