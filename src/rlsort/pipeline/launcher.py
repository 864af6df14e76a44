"""Where this Snakefile runs, and how its rules start their jobs."""

import sys
from pathlib import Path
from typing import Any

from rlsort.files import PROJECT, STAGE_SCRIPT
from rlsort.own_code import keep_apart
from rlsort.pipeline.examiner import Unasked, examiner
from rlsort.pipeline.ledger import Ledger
from rlsort.pipeline.spec import Spec
from rlsort.pipeline.workers import Workers


class Launcher:
    def __init__(self, workflow: Any) -> None:
        self.workflow = workflow
        self.standalone = Path(workflow.main_snakefile).resolve().parent == PROJECT.resolve()
        self.decides: bool = workflow.is_main_process  # False in a cluster's job.
        # A module's prefix moves the results.
        self.root = Path(workflow.modifier.path_modifier.replace_prefix("results/"))
        keep_apart(examiner() if self.decides else Unasked(Ledger(self.root).answers))
        methods = {method.name for method in workflow.deployment_settings.deployment_method}
        self.under_conda = "CONDA" in methods
        python = "python" if self.under_conda else sys.executable
        self.command = [python, STAGE_SCRIPT]
        self.workers = Workers(self.command)
        # Forking is unsafe on macOS, and a deployment or another workflow may wrap the commands.
        self.forks = self.standalone and self.decides and not methods and sys.platform == "linux"

    def spec(self, stage: str, /, **settings: Any) -> Spec:
        """`stage` is a module of rlsort, or a .py file in the working folder."""
        return Spec(self.root, stage if stage.endswith(".py") else f"rlsort.{stage}", settings)

    def claim_results(self) -> bool:
        """True once for each folder. A module's Snakefile is read for each `use rule ... from`."""
        taken = vars(self.workflow).setdefault("rlsort_roots", set())
        first = self.decides and self.root not in taken
        taken.add(self.root)
        return first
