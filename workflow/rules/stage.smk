# The one rule that runs anything. Each other rule is `use rule stage as ... with:`, and gives its
# files, a log of its own, and a `spec`: the stage to run and its settings. See docs/extending.md.


rule stage:
    log:
        "results/logs/stage.log",
    conda:
        str(ROOT / "envs/rlsort.yaml")
    threads: 1
    resources:
        mem_mb=costs.summary_mb(DEFAULT.rows()),
        runtime=10,
    params:
        command=SNAKEMAKE.command,
    shell:
        "{params.command:q} {log:q} 2>&1 >>{log:q} | tee -a {log:q} >&2"
