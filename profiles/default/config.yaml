# Snakemake applies this profile to every run of the workflow.
rerun-incomplete: true # Resume after a kill.
max-checksum-file-size: 0 # The ledger takes its own checksums.
scheduler: greedy # As good as the default here, at a third of the CPU.
force-use-threads: true # So that a rule can hand its job to a worker at no cost.

# Another Snakemake would stumble on the options here or in a cluster's profile, before it came to
# the check in workflow/rules/installation.smk.
__use_yte__: true
__definitions__:
  - |
    import sys, snakemake
    if not snakemake.__version__.startswith("9.27."):
        sys.exit(
            f"rlsort needs Snakemake 9.27, and this is {snakemake.__version__}. "
            "Run `sh envs/install.sh` and `. .venv/bin/activate`, or pip install rlsort's folder."
        )
