# The defaults of `snakemake --cores all moves`. docs/moves.md has the plan.
# They are always loaded. Change them in config.yaml, or in a file of your own.
moves_study:
  sets: # Each move set, with the similarity that suits it. Set one to `skip` to leave it out.
    any: placed
    star: distance
    ring: distance
    adjacent: inversions
    pancake: gaps
    reversals: gaps
  sizes: [5, 6, 7] # From 3 to 8. The explanation is tested at the largest.
  trials: 100 # Of Algorithm 2.
  replicates: 20 # Of Task 1 and Task 2.
  sweeps: 5 # Of each Task 2 table.
  iteration_budget: 10 # Of Task 2, since under some moves a list never passes.
  lists: 200 # The random lists that each solver sorts.
  beams: [1, 8, 32, 128]
  problems: # For the pair table. Each has `grid`, or `n` and `moves`. Set one to `skip` to drop it.
    3 × 3 grid: { grid: [3, 3] }
    4 × 4 grid: { grid: [4, 4] }
    ring of 16: { n: 16, moves: ring }
    heavy hex of 19:
      n: 19
      moves: [[0, 9], [0, 13], [1, 13], [1, 14], [2, 14], [3, 9], [3, 15], [4, 15], [4, 16],
              [5, 12], [5, 16], [6, 17], [7, 17], [7, 18], [8, 12], [8, 18],
              [10, 14], [10, 16], [11, 15], [11, 17]]
    6 × 6 grid: { grid: [6, 6] }
    16 pancakes: { n: 16, moves: pancake }
    # The learner's settings were fixed before it first met these three.
    2 × 11 ladder: { grid: [2, 11] }
    Falcon chip of 27:
      n: 27
      moves: [[0, 1], [1, 2], [1, 4], [2, 3], [3, 5], [4, 7], [5, 8], [6, 7], [7, 10], [8, 9],
              [8, 11], [10, 12], [11, 14], [12, 13], [12, 15], [13, 14], [14, 16], [15, 18],
              [16, 19], [17, 18], [18, 21], [19, 20], [19, 22], [21, 23], [22, 25], [23, 24],
              [24, 25], [25, 26]]
    2 × 4 × 4 lattice: { grid: [2, 4, 4] }
  transfer: # From one graph's pair table to another's.
    source: { grid: [4, 4] }
    target: { grid: [6, 6] }
    updates: [30000, 60000, 125000, 250000, 1000000] # In all, the source's among them.
    source_share: 0.25
    trials: 4
