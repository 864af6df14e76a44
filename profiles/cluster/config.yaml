# snakemake --profile profiles/cluster
# For any other scheduler. The commands here are for PBS: copy the folder and put in your own.
executor: cluster-generic
jobs: 100
latency-wait: 60
cluster-generic-submit-cmd: >-
  qsub -V -N rlsort -j oe -o /dev/null
  -l select=1:ncpus={threads}:mem={resources.mem_mb}mb -l walltime=$(( {resources.runtime} * 60 ))
cluster-generic-cancel-cmd: qdel
# Without a status command, Snakemake waits for ever on a job that the scheduler has killed. Name
# a script that takes a job id and prints running, success or failed:
# cluster-generic-status-cmd: status.sh
