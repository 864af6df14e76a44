# The one rule that runs anything. Each other rule is `use rule stage as ... with:`, and gives its
# files, a log of its own, and a `spec`: the stage to run and its settings. See docs/extending.md.

from rlsort.pipeline.requests import summary_mb

REQUEST = {"mem_mb": summary_mb(REPLICATION.rows()), "runtime": 10}

if LAUNCHER.forks:

    rule stage:
        log:
            "results/logs/stage.log",
        threads: 1
        resources:
            **REQUEST,
        run:
            LAUNCHER.workers.run(log[0], threads, resources.tmpdir)

else:

    rule stage:
        log:
            "results/logs/stage.log",
        conda:
            str(ROOT / "envs/rlsort.yaml")
        threads: 1
        resources:
            **REQUEST,
        params:
            command=LAUNCHER.command,
        shell:
            "{params.command:q} {log:q}"
