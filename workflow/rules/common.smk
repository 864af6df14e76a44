# Helpers that name the rules' files, settings and resources.


def batches(study, n):
    runs = study.replicates if hasattr(study, "replicates") else study.trials
    return costs.batches(runs, study.batch, int(n))


def batch_runs(study, wildcards):
    return batches(study, wildcards.n)[int(wildcards.batch)]


def every_batch(study, *patterns):
    return [
        pattern.format(n=n, batch=batch)
        for pattern in patterns
        for n in study.sizes
        for batch in range(len(batches(study, n)))
    ]


def memory(study):
    double = study.learner.algorithm == "double_q"
    return lambda wildcards: costs.memory_mb(int(wildcards.n), double)


def minutes(work, study):
    return lambda w: costs.minutes(work, int(w.n), len(range(*batch_runs(study, w))))


def inherits(wildcards):
    return int(wildcards.n) > CONFIG.transfer.source.chain_start


def source_tables(wildcards):
    """The batches at n - 1 that hold this batch's sources."""
    study, n = CONFIG.transfer, int(wildcards.n) - 1
    trials = {study.source.trial_for(t) for t in range(*batch_runs(study, wildcards))}
    return [
        TRAINED.format(n=n, batch=batch)
        for batch, (first, stop) in enumerate(batches(study, n))
        if first <= max(trials) and min(trials) < stop
    ]


def small_sizes(study):
    """The sizes for exact analysis: from 4 to the study's largest, and 8 at most."""
    largest = min(study.sizes[-1], 8)
    return list(range(min(4, largest), largest + 1))


def optimal_policies_for(study):
    learner = study.learner.model_dump(include={"gamma", "rewards"})
    return {"sizes": small_sizes(study), **learner}


def collecting(name, files):
    """The inputs of a rule that joins files."""
    return [spec("pipeline.collect", {"files": files}, f"{name}.collect"), *files]


def figure_files(study, captions):
    """Each figure as PNG, which `snakemake --report` shows, and as PDF."""
    files = []
    for name, caption in captions.items():
        path = f"results/{study}/figures/{name}"
        files += [captioned(f"{path}.png", study, caption), f"{path}.pdf"]
    return files


def table_files(study, names):
    files = []
    for name in names:
        path = f"results/{study}/tables/{name}"
        caption = name if (CAPTIONS / f"{study}_{name}.rst").exists() else "tables"
        files += [captioned(f"{path}.csv", study, caption), f"{path}.tex"]
    return files


def captioned(path, study, caption):
    return report(path, caption=f"../captions/{study}_{caption}.rst", category=study)
