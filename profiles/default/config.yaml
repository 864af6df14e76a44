# Snakemake applies this profile to every run of the workflow.
rerun-incomplete: true # Resume after a kill.
max-checksum-file-size: 0 # The ledger takes its own checksums.
scheduler: greedy # As good as the default here, at a third of the CPU.
force-use-threads: true # So that a rule can hand its job to a worker at no cost.
