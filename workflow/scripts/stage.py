"""The command that every rule runs: `stage.py results/logs/NAME.log`. A worker names no log."""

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

from rlsort.pipeline.run import main  # noqa: E402
from rlsort.pipeline.workers import serve  # noqa: E402

status = main(sys.argv[1]) if sys.argv[1:] else serve()
sys.stdout.flush()
os._exit(status)  # Every file is closed, and unloading the libraries is slow.
