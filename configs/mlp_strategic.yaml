# snakemake --cores all compare --configfile configs/mlp_strategic.yaml
# Does the immediate reward train a network faster? The table is the control.
# The lists and budgets are few, since a network takes far longer over each swap.
learner: { episode_budget: 1000 }
strategic: { sizes: [5], replicates: 6, lists: 5, task2: { iteration_budget: 2 } }
compare:
  name: mlp_strategic
  study: strategic
  grid:
    strategic.agent: [table, mlp]
