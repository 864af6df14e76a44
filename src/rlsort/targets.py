"""What the Snakefile's rules draw on: the settings of this run, and the plan of each target."""

from collections.abc import Iterator
from contextlib import suppress
from functools import cached_property
from pathlib import Path
from typing import Any

from rlsort import config as configuration
from rlsort.errors import plain_errors
from rlsort.experiments.experiment import Experiment
from rlsort.files import PROJECT
from rlsort.pipeline.command_line import typed_settings
from rlsort.pipeline.launcher import Launcher
from rlsort.studies.compare.plan import Comparison
from rlsort.studies.deep.plan import Deep
from rlsort.studies.extensions.plan import Extensions
from rlsort.studies.replication import closing
from rlsort.studies.replication.plan import Replication
from rlsort.studies.sensitivity.plan import Sensitivity
from rlsort.variants.kept_here import KeptHere
from rlsort.variants.rules import BatchRule
from rlsort.variants.variant import Variant, runs_name


def _settings(launcher: Launcher, given: dict[str, Any]) -> configuration.Config:
    """Later files win: the shipped config, one in the working folder, then each --configfile."""
    if not launcher.decides and launcher.settings_file.exists():
        # A cluster's job reads the Snakefile again, perhaps after the config has been edited.
        return configuration.validate(configuration.read(launcher.settings_file))
    files = [PROJECT / "config.yaml"]
    if launcher.standalone:
        named, given = typed_settings(launcher.workflow)
        files += [*Path().glob("config.yaml"), *named]
    return configuration.validate(configuration.load(files, given))


class Targets:
    """The other targets are planned on demand, so that a mistake in one stops no other."""

    @plain_errors()
    def __init__(self, workflow: Any, given: dict[str, Any]) -> None:
        self.launcher = Launcher(workflow)
        self.config = config = _settings(self.launcher, given)
        self.replication = Replication(config)
        self.deep = Deep(self.replication.default, needs_jax_here=not self.launcher.under_conda)
        self.launcher.take_over(
            config.model_dump(mode="json"),
            configuration.as_yaml(config),
            config.cache.superseded_gb,
            closing.announce,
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
        return Comparison(self.replication, KeptHere(self.replication.default, self.launcher.root))

    def _variants(self) -> Iterator[Variant]:
        yield from self.replication.variants
        others = ["sensitivity", "extensions", "comparison"]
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
