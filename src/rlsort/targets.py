"""What the Snakefile's rules draw on: the settings of this run, and the plan of each target."""

from collections.abc import Iterator
from contextlib import suppress
from functools import cached_property
from pathlib import Path
from typing import Any

from pydantic_core import to_jsonable_python

from rlsort import config as configuration
from rlsort.errors import plain_errors
from rlsort.experiments.experiment import Experiment
from rlsort.files import PROJECT
from rlsort.fingerprint import locate, portable
from rlsort.pipeline.command_line import typed_settings
from rlsort.pipeline.execution import Execution
from rlsort.pipeline.launcher import Launcher
from rlsort.pipeline.ledger import Ledger
from rlsort.pipeline.plan import Plan
from rlsort.records import keep_records
from rlsort.studies.compare.plan import Comparison
from rlsort.studies.deep.plan import Deep
from rlsort.studies.extensions.plan import Extensions
from rlsort.studies.moves.plan import MovesStudy
from rlsort.studies.replication import closing
from rlsort.studies.replication.plan import Replication
from rlsort.studies.sensitivity.plan import Sensitivity
from rlsort.variants.kept_here import KeptHere
from rlsort.variants.rules import BatchRule
from rlsort.variants.variant import Variant, runs_name


def _settings(origin: dict[str, Any], local: bool = True) -> configuration.Config:
    """Later files win: the shipped config, one in the working folder, then each --configfile."""
    files = [PROJECT / "config.yaml", *(Path().glob("config.yaml") if local else ())]
    files += map(locate, origin.get("files", ()))
    return configuration.validate(configuration.load(files, origin.get("typed", {})))


class Targets:
    """The other targets are planned on demand, so that a mistake in one stops no other."""

    @plain_errors()
    def __init__(self, workflow: Any, given: dict[str, Any]) -> None:
        self.launcher = launcher = Launcher(workflow)
        origin: dict[str, Any] = {}  # An outer workflow keeps its settings in its own Snakefile.
        if not launcher.decides and (frozen := Ledger(launcher.root).settings).exists():
            # A cluster's job reads the Snakefile again, perhaps after the config has been edited.
            typed_config = configuration.validate(configuration.read(frozen))
        elif launcher.standalone:
            files, typed = typed_settings(workflow)
            origin = {"files": [portable(file.absolute()) for file in files], "typed": typed}
            typed_config = _settings(origin)
        else:
            typed_config = _settings({"typed": given}, local=False)
        config = typed_config.as_given()
        self.config, self.replication = config, Replication(config)
        self.deep = Deep(self.replication.default, needs_jax_here=not launcher.under_conda)
        self._plan = Plan(launcher.root, config.model_dump(mode="json"), to_jsonable_python(origin))
        if launcher.claim_results():
            text = configuration.as_yaml(typed_config)
            Execution(
                workflow,
                self._plan,
                launcher.workers,
                launcher.standalone,
                text,
                config.cache.superseded_gb,
                afterwards=lambda plan: keep_records(
                    plan, text, lambda kept: _settings(kept).bound()
                ),
                closing=closing.announce,
            )

    @cached_property
    @plain_errors()
    def sensitivity(self) -> Sensitivity:
        return Sensitivity(self.replication)

    @cached_property
    @plain_errors()
    def extensions(self) -> Extensions:
        return Extensions(self.replication.default)

    @cached_property
    @plain_errors()
    def comparison(self) -> Comparison:
        return Comparison(
            self.replication, KeptHere(self.replication.default, self._plan, self.launcher.decides)
        )

    @cached_property
    @plain_errors()
    def moves(self) -> MovesStudy:
        return MovesStudy(self.replication.default)

    def _variants(self) -> Iterator[Variant]:
        yield from self.replication.variants
        others = ["sensitivity", "extensions", "comparison", "moves"]
        # A batch that is named by its path, as on a cluster, may be of a target not yet planned.
        for target in sorted(others, key=lambda name: name not in vars(self)):
            with suppress(SystemExit):
                yield from getattr(self, target).variants

    def batch_rule(self, experiment: Experiment) -> BatchRule:
        known: dict[tuple[str, int], Variant] = {}

        def find(name: str, n: int) -> Variant:
            variants = self._variants()
            while (name, n) not in known:
                if not (variant := next(variants, None)):
                    raise SystemExit(f"No target has runs named {name} under these settings.")
                if n in variant.sizes_to_run(experiment):
                    known.setdefault((runs_name(variant, experiment, n), n), variant)
            return known[name, n]

        return BatchRule(experiment, find)
