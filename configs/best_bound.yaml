# snakemake --cores all compare --configfile configs/best_bound.yaml
# Which fixed bound sorts best after one pass over the lists? It is the control for Task 2.
seed: 7
strategic:
  replicates: { 6: 40, 7: 12, 8: 6 }
  sweeps: 5
  task2: { relax: false, undo: none, iteration_budget: 1 }
  ablation: { replicates: 0 }
compare:
  name: best_bound
  study: strategic
  grid:
    strategic.task2.bound_offset: [0, 1, 2, 3, 4, 5, 6, 8, 12, 30]
