# The defaults of `snakemake --cores all sensitivity`.
# They are always loaded. Change them in config.yaml, or in a file of your own.
sensitivity:
  runs: null # Trials and replicates of the default reading. null: those of the default target.
  alternative_runs: 30 # The same for each alternative. Each count here is 3 or more.
  ablation_replicates: 10 # For Task 2 from the tight bound, without one device or both.
  batch: 50 # Runs in one job, at n = 8.
  # Each reading changes some of the settings in config.yaml. Add your own, or set one to `skip`.
  # Task 2 without relaxing, without undoing and without either always runs as well.
  readings:
    epsilon_0.9: { learner: { greedy_probability: 0.9 } }
    alpha_0.01: { learner: { alpha: 0.01 } }
    first_ties: { learner: { ties: first } }
    stop_at_bound: { learner: { episode_end: at_bound } }
    partial_window: { learner: { pass_window: partial } }
    budget_10000: { learner: { episode_budget: 10000 } }
    sarsa: { learner: { algorithm: sarsa } }
    double_q: { learner: { algorithm: double_q } }
    greedy_sweeps: { evaluation: { policy: greedy } }
    sweeps_at_0.9: { evaluation: { greedy_probability: 0.9 } }
    window_10: { transfer: { passing: { window: 10 } } }
    window_100: { transfer: { passing: { small_window: 100 } } }
    shared_source: { transfer: { source: { table: shared } } }
    trained_source: { transfer: { source: { extra_rounds: 20 } } }
    random_entries: { transfer: { source: { other_entries: random } } }
    separate_stops: { transfer: { protocol: { stop: separately } } }
    early_check: { transfer: { passing: { small_window: 100, first_check: 10 } } }
    fresh_source: { transfer: { source: { table: fresh, extra_rounds: 6 } } }
    budget_factorial: { strategic: { task2: { episode_budget: factorial } } }
    budget_5625: { strategic: { learner: { episode_budget: 5625 } } }
    shared_table: { strategic: { task1: { table: shared } } }
    bound_minus_1: { strategic: { task2: { bound_offset: -1 } } }
    bound_minus_2: { strategic: { task2: { bound_offset: -2 } } }
    # A replicate of these costs 10 to 50 times as much. Three `retrained` ones are 150 trainings.
    learning_sweeps: { evaluation: { policy: learning }, strategic: { replicates: 10 } }
    undo_episodes: { strategic: { task2: { undo: episode }, replicates: 10 } }
    retrained: { strategic: { table5: retrained, replicates: 3 } }
  # For each published result that the default misses: try `candidates` random points of a grid
  # of the study's settings, with `runs` runs each, then run the `finalists` afresh.
  # A search takes its sizes from the published result, whatever the study's `sizes` are.
  search:
    finalists: 3
    n5_column:
      candidates: 576
      runs: 30
      grid:
        learner.greedy_probability: [0.8, 0.85, 0.9]
        learner.ties: [uniform, first]
        learner.episode_end: [past_bound, at_bound]
        evaluation.policy: [epsilon_greedy, greedy]
        protocol.capacity: [written, nonzero]
        protocol.stop: [together, separately]
        source.table: [own, shared]
        source.extra_rounds: [0, 5, 30]
    capacities:
      candidates: 48
      runs: 10
      grid:
        learner.greedy_probability: [0.85, 0.9]
        passing.bound_offset: [0, 1]
        protocol.capacity: [written, nonzero]
        source.table: [own, shared]
        source.extra_rounds_at: [{}, { 5: 30, 8: 100 }, { 5: 30, 8: 400 }]
    table2:
      candidates: 180
      runs: 3
      grid:
        learner.greedy_probability: [0.8, 0.85, 0.9]
        learner.ties: [uniform, first]
        learner.episode_budget: [1000, 4500, 45000]
        task2.bound_offset: [-4, -3, -2, -1, 0]
        task2.undo: [list, none]
