"""All use of Snakemake's undocumented parts. pyproject.toml caps its version for that reason.

Snakemake builds the graph of jobs and schedules them. It would judge a result by file times and by
.snakemake/, so for the rules that have a `spec` the ledger's judgement takes the place of its own.
"""

import argparse
import atexit
import gc
import os
import sys
from collections.abc import Callable, Iterable, Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path
from typing import Any

from snakemake.cli import parse_config
from snakemake.exceptions import SpawnedJobError
from snakemake.jobs import Reason

from rlsort.errors import InputError
from rlsort.files import locked, write_text
from rlsort.pipeline import costs, reasons
from rlsort.pipeline.ledger import inside
from rlsort.pipeline.order import Files, Order, flat
from rlsort.pipeline.plan import Plan
from rlsort.pipeline.spec import Spec, code_for
from rlsort.pipeline.terminal import Brief
from rlsort.pipeline.workers import Workers
from rlsort.schema import merge

BUSY = "Another run is using this folder. Wait for it, or use --directory to run elsewhere."


@contextmanager
def plain_errors() -> Iterator[None]:
    """End with the message of an InputError, and no traceback."""
    try:
        yield
    except InputError as error:
        sys.exit(str(error))


def _wrap(owner: Any, method: str, wrapper: Callable[..., Any]) -> None:
    """Have `wrapper(original, ...)` called in place of the method."""
    original = getattr(owner, method)
    setattr(owner, method, lambda *given, **named: wrapper(original, *given, **named))


def _figures(rules: Iterable[Any]) -> set[str]:
    """A rule such as `transfer_figures` makes nothing itself, and stands for the files it names."""
    groups = (rule for rule in rules if rule.norun and rule.name.endswith("_figures"))
    return {file for rule in groups for file in rule.input}


class Decided(Reason):  # type: ignore[misc]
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


def poll_within(executor: Any, min_job_age: int | None) -> None:
    """Slurm forgets a job MinJobAge after it ends. The plugin slows to one poll in 180 s, and waits
    for ever on a job that it never saw end."""
    sleep = executor.sleep

    async def briefly(self: Any) -> None:
        if min_job_age and self.next_seconds_between_status_checks:  # At 0 Slurm never forgets.
            wait = self.next_seconds_between_status_checks
            self.next_seconds_between_status_checks = min(wait, min_job_age / 2)
        await sleep(self)

    executor.sleep = briefly


class Snakemake:
    def __init__(self, workflow: Any, project: Path) -> None:
        self.workflow = workflow
        self.standalone = Path(workflow.main_snakefile).absolute().parent == project
        self.decides: bool = workflow.is_main_process  # False in a cluster's job.
        # A module's prefix moves the results.
        self.root = Path(workflow.modifier.path_modifier.replace_prefix("results/"))
        self.settings_file = self.root / "settings.yaml"
        methods = {method.name for method in workflow.deployment_settings.deployment_method}
        self.python = "python" if "CONDA" in methods else sys.executable
        self.command = [self.python, str(project / "workflow/scripts/stage.py")]
        # Forking is unsafe on macOS, and another workflow may wrap the jobs' commands.
        self._forks = self.standalone and not methods and sys.platform == "linux"
        self._workers = Workers(self.command)
        if self.standalone:  # Otherwise a sixth of a short run goes on collecting garbage.
            gc.set_threshold(200_000)
            atexit.register(gc.freeze)
        self._names: dict[Any, str] = {}
        self._begun: set[str] | None = None  # None until this process is about to run jobs.

    def command_line(self) -> tuple[list[Path], dict[str, Any]]:
        """The files of `--configfile`, and the settings of `--config`.

        Snakemake keeps only the last use of each option, and reads the files as YAML 1.1.
        """
        parser = argparse.ArgumentParser(add_help=False, allow_abbrev=False)
        for names in (("--configfile", "--configfiles"), ("--config", "-C")):
            parser.add_argument(*names, nargs="*", action="append", default=[])
        typed, given = parser.parse_known_args()[0], self.workflow.config_settings
        # Snakemake has already changed to the working folder.
        earlier = [
            Path(self.workflow.rundir, file) for files in typed.configfile[:-1] for file in files
        ]
        settings = merge({}, *map(parse_config, typed.config[:-1]), dict(given.config))
        return [*earlier, *given.configfiles], settings

    def spec(self, stage: str, /, **settings: Any) -> Spec:
        """`stage` is a module of rlsort, or a .py file in the working folder."""
        return Spec(self.root, stage if stage.endswith(".py") else f"rlsort.{stage}", settings)

    def take_over(
        self, config: dict[str, Any], text: str, gigabytes: float, closing: Callable[..., None]
    ) -> None:
        """`text` is the config as YAML. `closing` gets the files that a finished run stands for."""
        workflow = self.workflow
        # A module's Snakefile is read again for each `use rule ... from`.
        taken = vars(workflow).setdefault("rlsort_roots", set())
        if not self.decides or self.root in taken:
            return
        taken.add(self.root)
        self._text, self._gigabytes, self._closing = text, gigabytes, closing
        self.plan = Plan(self.root, config)
        shared = {usage.name for usage in workflow.storage_settings.shared_fs_usage}
        if workflow.storage_settings.default_storage_provider or "INPUT_OUTPUT" not in shared:
            sys.exit("rlsort needs a shared file system, and cannot use a storage provider.")
        _wrap(workflow, "_build_dag", self._build_dag)
        _wrap(workflow, "execute", self._execute)
        if self.standalone:
            refusal = "rlsort's jobs run only with their ledger. Its own tests are in tests/."
            _wrap(workflow, "generate_unit_tests", lambda *_, **__: sys.exit(refusal))
            if not (workflow.output_settings.verbose or workflow.output_settings.printshellcmds):
                for handler in workflow.logger_manager.logger.handlers:
                    if handler.name == "DefaultStreamHandler":
                        handler.addFilter(Brief())

    def _files(self, files: Any) -> Files:
        def relative(value: Any) -> list[str]:
            paths = [value] if isinstance(value, str) else value
            return [os.path.relpath(path, self.root) for path in paths]

        named = {name: relative(value) for name, value in files.items()}
        listed = set(flat(named))
        unnamed = [path for path in relative(files) if path not in listed]
        return named | ({"": unnamed} if unnamed else {})

    def _order(self, job: Any, spec: Spec, forced: bool) -> Order:
        log, outputs = Path(job.log[0] if job.log else ""), self._files(job.output)
        if log.parent != self.root / "logs" or log.stem in ("stage", *self.plan.orders):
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
            after=[self._names[maker] for maker in makers if maker in self._names],
            forced=forced,
        )

    def _build_dag(self, build: Callable[[], None]) -> None:
        dag = self.workflow.dag
        rules, files = set(dag.forcerules), set(dag.forcefiles)  # Before it adds incomplete ones.
        files |= _figures(rules)
        dag.omitfiles.update(_figures(map(self.workflow.get_rule, dag.omitrules)))

        async def decide(update_needrun: Callable[..., Any], **options: Any) -> None:
            for job in (job for level in dag.toposorted() for job in level):
                spec = job.rule.params.get("spec")
                if isinstance(spec, Spec) and spec.root == self.root and job not in self._names:
                    forced = job.rule in rules or not files.isdisjoint(job.output)
                    self.plan.add(order := self._order(job, spec, forced))
                    self._names[job] = order.name
                    dag._reason[job] = Decided(self.plan.why[order.name])
            await update_needrun(**options)
            if self._begun is not None:  # An outer workflow's checkpoint has added jobs.
                self._begin()

        _wrap(dag, "update_needrun", decide)
        with plain_errors():
            build()
        if self._names and (dag.untilrules or dag.untilfiles):
            # The graph is cut by now. Snakemake would also halt the chain at the rule's first job.
            dag.untilrules.clear()
            dag.untilfiles.clear()
        # A real run calls this once it has locked the folder and stopped caching what is in it.
        _wrap(self.workflow.persistence, "deactivate_cache", self._start)

    def _pending(self) -> dict[str, Any]:
        jobs = self.workflow.dag.needrun_jobs(exclude_finished=False)
        return {self._names[job]: job for job in jobs if job in self._names}

    def _why(self) -> str:
        why = self.plan.why
        return reasons.summarise({name: why[name] or [reasons.FOLLOWS] for name in self._pending()})

    @plain_errors()
    def _start(self, deactivate_cache: Callable[[], None]) -> None:
        deactivate_cache()
        workflow, pending = self.workflow, self._pending()
        if not self._names:
            return
        if workflow.touch:
            raise InputError("rlsort judges results by their content, so --touch cannot help.")
        if workflow.local_exec and self.standalone:
            needs = {name: job.resources.get("mem_mb", 0) for name, job in pending.items()}
            have = costs.check_memory(needs)
            if "mem_mb" not in workflow.global_resources:
                workflow.register_resource("mem_mb", have)
        if workflow.local_exec and self._forks:
            for rule in workflow.rules:
                ours = rule.params.get("command") == self.command
                if ours and not (rule.benchmark or rule.shadow_depth):
                    rule.run_func = self._run_in_worker
        if pending and self.standalone:
            print(self._why(), file=sys.stderr)
        write_text(self.settings_file, self._text)
        self._begun = set()
        self._begin()

    def _run_in_worker(self, *given: Any) -> None:
        """In place of the rule's shell command, to the same effect."""
        threads, resources, log = given[4:7]
        if not self._workers.run(log[0], threads, resources.tmpdir):
            raise SpawnedJobError  # Snakemake then names the job, with no traceback of its own.

    def _begin(self) -> None:
        assert self._begun is not None
        if names := [name for name in self._pending() if name not in self._begun]:
            self._begun.update(names)
            self.plan.begin(names)

    def _execute(self, execute: Callable[..., Any], **options: Any) -> Any:
        workflow = self.workflow
        if options["executor_plugin"].common_settings.dryrun_exec:
            outcome = execute(**options)
            if self._pending():
                print(self._why(), file=sys.stderr)
            return outcome
        if options["executor_plugin"].name == "slurm":
            from snakemake_executor_plugin_slurm.job_status_query import get_min_job_age

            poll_within(options["executor_plugin"].executor, get_min_job_age())
        with ExitStack() as stack:
            try:
                lock = locked(self.plan.ledger.folder / "lock", wait=False)
                has_lock = stack.enter_context(lock)
            except BlockingIOError:
                sys.exit(BUSY)
            if has_lock and self.standalone:
                # The system frees our lock when its process dies. Snakemake's own outlive a kill.
                for stale in Path(".snakemake/locks").glob("*.lock"):
                    stale.unlink()
            try:
                outcome = execute(**options)
            finally:
                self._workers.close()
                if self._begun is not None:
                    self.plan.finish(self._gigabytes)
        if self._begun is not None and not workflow.remote_execution_settings.immediate_submit:
            with plain_errors():
                self.plan.check()
            if self.standalone:
                jobs = (job for job in workflow.dag.jobs if job in self._names)
                self._closing({Path(path) for job in jobs for path in job.output})
        return outcome
