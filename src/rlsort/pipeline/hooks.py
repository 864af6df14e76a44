"""What makes the ledger decide which jobs run.

Snakemake builds the graph of jobs and schedules them. It would judge a result by file times and by
.snakemake/, so for the rules that have a `spec` the ledger's judgement takes the place of its own.
That takes undocumented parts of it. tests/test_snakemake.py lists them all.
"""

import os
from collections.abc import Callable, Iterable
from pathlib import Path
from typing import Any

from snakemake.jobs import Reason

from rlsort.errors import InputError, plain_errors
from rlsort.pipeline import reasons
from rlsort.pipeline.ledger import inside
from rlsort.pipeline.order import Files, Order, flat
from rlsort.pipeline.plan import Plan
from rlsort.pipeline.spec import Spec, code_for


def wrap(owner: Any, method: str, wrapper: Callable[..., Any]) -> None:
    """Have `wrapper(original, ...)` called in place of the method."""
    original = getattr(owner, method)
    setattr(owner, method, lambda *given, **named: wrapper(original, *given, **named))


def _figures(rules: Iterable[Any]) -> set[str]:
    """A rule such as `transfer_figures` makes nothing itself, and stands for the files it names."""
    groups = (rule for rule in rules if rule.norun and rule.name.endswith("_figures"))
    return {file for rule in groups for file in rule.input}


class LedgerReason(Reason):  # type: ignore[misc]
    """Snakemake's reason for running a job, as the ledger gives it."""

    def __init__(self, why: list[str]) -> None:
        super().__init__()
        self.why = why

    def __bool__(self) -> bool:
        return bool(self.why) and not self.finished

    def __str__(self) -> str:
        return "; ".join(self.why) or reasons.FOLLOWS

    def get_names(self) -> list[str]:
        return []

    def is_provenance_triggered(self) -> bool:
        return False


class Hooks:
    """`before_jobs` is called once a real run is about to start any job of this plan."""

    def __init__(self, workflow: Any, plan: Plan, before_jobs: Callable[[], None]) -> None:
        self.workflow, self.plan, self._before_jobs = workflow, plan, before_jobs
        self.names: dict[Any, str] = {}  # Of Snakemake's jobs that the plan has.
        self.started = False
        wrap(workflow, "_build_dag", self._build_dag)

    def pending(self) -> dict[str, Any]:
        jobs = self.workflow.dag.needrun_jobs(exclude_finished=False)
        return {self.names[job]: job for job in jobs if job in self.names}

    def _files(self, files: Any) -> Files:
        def relative(value: Any) -> list[str]:
            paths = [value] if isinstance(value, str) else value
            return [os.path.relpath(path, self.plan.root) for path in paths]

        named = {name: relative(value) for name, value in files.items()}
        listed = set(flat(named))
        unnamed = [path for path in relative(files) if path not in listed]
        return named | ({"": unnamed} if unnamed else {})

    def _order(self, job: Any, spec: Spec, forced: bool) -> Order:
        log, outputs = Path(job.log[0] if job.log else ""), self._files(job.output)
        if log.parent != self.plan.root / "logs" or log.stem in ("stage", *self.plan.orders):
            raise InputError(f"rule {job.rule.name} needs a log of its own in results/logs/")
        if not all(map(inside, flat(outputs))):
            raise InputError(f"rule {job.rule.name} must keep its outputs under results/")
        settings, makers = spec.settings_for(job.wildcards), self.workflow.dag.dependencies[job]
        return Order(
            name=log.stem,
            stage=spec.stage,
            settings=settings,
            code=code_for(spec.stage, settings),
            inputs=self._files(job.input),
            outputs=outputs,
            config=self.plan.config,
            after=[self.names[maker] for maker in makers if maker in self.names],
            forced=forced,
            origin=self.plan.origin,
        )

    def _build_dag(self, build: Callable[[], None]) -> None:
        dag = self.workflow.dag
        rules, files = set(dag.forcerules), set(dag.forcefiles)  # Before it adds incomplete ones.
        files |= _figures(rules)
        dag.omitfiles.update(_figures(map(self.workflow.get_rule, dag.omitrules)))

        async def decide(update_needrun: Callable[..., Any], **options: Any) -> None:
            for job in (job for level in dag.toposorted() for job in level):
                spec = job.rule.params.get("spec")
                if isinstance(spec, Spec) and spec.root == self.plan.root and job not in self.names:
                    forced = job.rule in rules or not files.isdisjoint(job.output)
                    self.plan.add(order := self._order(job, spec, forced))
                    self.names[job] = order.name
                    dag._reason[job] = LedgerReason(self.plan.why[order.name])
            await update_needrun(**options)
            if self.started:  # An outer workflow's checkpoint has added jobs.
                self._begin()

        wrap(dag, "update_needrun", decide)
        with plain_errors():
            build()
        if self.names and (dag.untilrules or dag.untilfiles):
            # The graph is cut by now. Snakemake would also halt the chain at the rule's first job.
            dag.untilrules.clear()
            dag.untilfiles.clear()
        # A real run calls this once it has locked the folder and stopped caching what is in it.
        wrap(self.workflow.persistence, "deactivate_cache", self._start)

    @plain_errors()
    def _start(self, deactivate_cache: Callable[[], None]) -> None:
        deactivate_cache()
        if self.names:
            self._before_jobs()
            self.started = True
            self._begin()

    def _begin(self) -> None:
        if names := [name for name in self.pending() if name not in self.plan.begun]:
            self.plan.begin(names, self.patience())

    def patience(self) -> float:
        """The seconds by which a file may be late."""
        return 0 if self.workflow.local_exec else self.workflow.execution_settings.latency_wait
