# Snakemake applies this profile to every run of the workflow.
rerun-incomplete: true # Resume after a kill.
max-checksum-file-size: 1000000000 # So that touching a large result reruns nothing.
scheduler: greedy # As good as the default here, at a third of the CPU.
