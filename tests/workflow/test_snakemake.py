"""Every undocumented part of Snakemake that rlsort uses."""

import ast
import json
from itertools import pairwise

from project import Project

from rlsort.files import PACKAGE

# By the name of the variable that holds such an object in the source.
USED = {
    "workflow": """_build_dag config_settings.config config_settings.configfiles dag
        deployment_settings.deployment_method execute execution_settings.latency_wait
        generate_unit_tests get_rule global_resources
        is_main_process cores local_exec logger_manager.logger.handlers main_snakefile
        modifier.path_modifier.replace_prefix output_settings.printshellcmds
        output_settings.verbose persistence.deactivate_cache register_resource
        remote_execution_settings.immediate_submit rundir
        storage_settings.default_storage_provider storage_settings.shared_fs_usage touch unlock""",
    "dag": """_reason dependencies forcefiles forcerules jobs needrun_jobs omitfiles omitrules
        toposorted untilfiles untilrules update_needrun""",
    "job": "input log output resources rule wildcards",
    "rule": "input name norun params",
    "plugin": "common_settings.dryrun_exec executor name",
    "executor": "cancel_jobs check_active_jobs report_job_error report_job_success sleep",
    "reason": "finished get_names is_provenance_triggered",
    "snakemake": "cli.parse_config io.report jobs.Reason",
    "snakemake_executor_plugin_slurm": """job_status_query.get_min_job_age
        job_status_query.query_job_status query_job_status""",
}
ON_INSTANCES_ONLY = {  # test_slurm.py runs with them.
    "executor._submitted_job_clusters",
    "executor.logger.warning",
    "executor.next_seconds_between_status_checks",
    "executor.run_uuid",
    "submitted.external_jobid",
}
SNAKEFILE = """
import json, operator
import snakemake.cli, snakemake_executor_plugin_slurm.job_status_query
from snakemake_interface_executor_plugins.registry import ExecutorPluginRegistry

rule probe:
    output: "missing.json"
    run:
        (job,) = workflow.dag.jobs
        plugin = ExecutorPluginRegistry().get_plugin("slurm")
        holders = globals() | dict(
            dag=workflow.dag, job=job, rule=job.rule, plugin=plugin, executor=plugin.executor,
            reason=workflow.dag.reason(job), snakemake=sys.modules["snakemake"],
        )
        missing = []
        for name in config["names"]:
            holder, _, path = name.partition(".")
            try:
                operator.attrgetter(path)(holders[holder])
            except AttributeError:
                missing.append(name)
        with open(output[0], "w") as file:
            json.dump(missing, file)
"""
NAMES = [f"{holder}.{path}" for holder, paths in USED.items() for path in paths.split()]


def test_snakemake_still_has_each_of_them(tmp_path):
    (tmp_path / "Snakefile").write_text(SNAKEFILE)
    (tmp_path / "names.json").write_text(json.dumps({"names": [*NAMES, "dag.never_there"]}))
    Project(tmp_path).run("--force-use-threads", "--configfile", "names.json")
    assert json.loads((tmp_path / "missing.json").read_text()) == ["dag.never_there"]


def used_in(path):
    for node in ast.walk(ast.parse(path.read_bytes())):
        match node:
            case ast.Attribute(ast.Name(holder) | ast.Attribute(attr=holder), name):
                yield holder, name
            case ast.Call(ast.Name("wrap"), [owner, ast.Constant(name), _]):
                yield ast.unparse(owner).rpartition(".")[2], name
            case ast.ImportFrom(module, names) if module.startswith("snakemake"):
                yield from ((module.rpartition(".")[2], alias.name) for alias in names)


def test_the_list_is_whole():
    listed = {
        pair
        for parts in (name.split(".") for name in [*NAMES, *ON_INSTANCES_ONLY])
        for pair in pairwise(parts)
    }
    theirs = {holder for holder, _ in listed}
    files = [path for path in PACKAGE.rglob("*.py") if "nakemake" in path.read_text("utf-8")]
    ours = ("run.py", "job.py")  # Their `job` is rlsort's own.
    used = {pair for path in files if path.name not in ours for pair in used_in(path)}
    assert len(used & listed) > 50
    assert sorted(pair for pair in used - listed if pair[0] in theirs) == []
