# snakemake --profile profiles/cluster
# For any other scheduler. The commands here are for PBS: copy the folder and put in your own.
executor: cluster-generic
jobs: 100
latency-wait: 60
cluster-generic-submit-cmd: >-
  qsub -V -N rlsort -j oe -o /dev/null
  -l select=1:ncpus={threads}:mem={resources.mem_mb}mb -l walltime=$(( {resources.runtime} * 60 ))
cluster-generic-cancel-cmd: qdel
# Without this, Snakemake waits for ever on a job that the scheduler has killed. It is written out
# here since a script would not be found under --directory. Keep a slash in its first line, as
# Snakemake first tries it as a file's name.
cluster-generic-status-cmd: |-
  status() { # Takes a job's id, and prints running/success/failed.
    command -v qstat >/dev/null || { echo "The profile's status command needs qstat." >&2; exit 1; }
    for pbs_minute in $(seq 60); do
      pbs_said=$(qstat -f "$1" 2>&1 || qstat -x -f "$1" 2>&1)
      case "$pbs_said" in
        *"Can Never Run"* | *"too many failed attempts"*) qdel "$1" >&2; echo failed ;;
        *"job_state = "[FC]*[Ee]"xit_status = 0"*) echo success ;;
        *"job_state = "[FC]*) echo failed ;;
        *"job_state = "*) echo running ;;
        # It has ended, and the site keeps no history. Snakemake then checks for the job's files.
        *"Unknown Job"* | *"job history"*) echo success ;;
        *) sleep 60; continue ;;
      esac
      return
    done
    echo "PBS has not answered for an hour: $pbs_said" >&2
    exit 1
  }
  status
