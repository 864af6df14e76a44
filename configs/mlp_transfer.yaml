# snakemake --cores all compare --configfile configs/mlp_transfer.yaml
# Does transfer save episodes for a network? The table is the control.
learner: { episode_budget: 2000 }
transfer: { sizes: [5], trials: 30 }
compare:
  name: mlp_transfer
  grid:
    transfer.protocol.agent: [table, mlp]
