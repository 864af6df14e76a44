# snakemake --profile profiles/slurm
# Each rule asks for its own memory and time. Add your site's account and partition:
#   --default-resources slurm_account=ACCOUNT slurm_partition=PARTITION
executor: slurm
jobs: 100
latency-wait: 60 # Shared file systems are slow to show new files.
slurm-status-command: squeue # sacct hangs on a site without accounting.
slurm-init-seconds-before-status-checks: 5 # Most jobs take seconds.
