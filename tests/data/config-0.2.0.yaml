# Every setting. The default reading follows the papers' text. docs/method.md gives the reason for each open point.
# † marks a default that was inferred from the published numbers.

seed: 2020

cache:
  superseded_gb: 10 # Replaced results are kept for going back, up to this size. The oldest go first.

# Shared by all studies. A study's own `learner:` overrides it, key by key.
learner:
  algorithm: q_learning # q_learning | sarsa | double_q
  alpha: 0.05 # Learning rate.
  gamma: 0.9 # Discount.
  greedy_probability: 0.85 # The papers' ε. Otherwise the action is uniform over all swaps.
  ties: uniform # † uniform | first: among the actions that share the best value.
  episode_end: past_bound # past_bound: swap bound + 1 may still win | at_bound
  pass_window: full # † full: no pass before a whole window has run | partial
  episode_budget: 45000 # For one call of RL_Sort.
  rewards: { win: 1, lose: -1, better: 1, equal: 0, worse: -1 }

# How the n! lists are sorted. A study's own `evaluation:` overrides it.
evaluation:
  policy: epsilon_greedy # † epsilon_greedy | greedy | learning: the table goes on learning
  greedy_probability: null # null: the learner's.
  cap: 1000000 # Swaps for one list.
  greedy_cap: null # The same for a policy that never explores. null: n².

# Jwo et al. (2020).
transfer:
  sizes: [5, 6, 7, 8] # From 3 to 10.
  trials: 600 # The paper ran 30. docs/statistics.md explains the numbers of runs.
  kept: 30 # The first trials, which make Tables 1-4 and whose Q-tables are cached.
  batch: 30 # Kept trials in one job: a sixth as many at n = 9, and a sixth again at n = 10.
  passing: # Algorithm 1.
    bound_offset: 1 # upper_bound = n + this.
    success_rate: 0.75
    window: 100 # The latest episodes that count,
    small_window: 10 # or this many,
    small_up_to: 5 # up to this n.
    first_check: null # The first episode that may pass, on the rate so far. null: see pass_window.
  protocol: # Algorithm 2.
    reward: immediate # immediate | delayed | potential | progress | my_ideas.py:name
    tolerance: 0.1 # Line 17: levels this close are alike.
    round_budget: 200
    stop: together # together: line 17 | separately: each arm at level upper_bound
    next_list: worst # worst | random
    capacity: written # written | nonzero: which entries count as brain capacity
  source: # The table at n - 1.
    chain_start: 3 # The n that starts from zeros.
    mapping: append # append | project | ensemble | none | my_ideas.py:name
    table: own # own: trial k inherits from trial k | shared: all from trial 0 | fresh: from zeros
    extra_rounds: 0 # Train the source further before the transfer.
    extra_rounds_at: {} # The same for single sizes, such as {8: 100} before the transfer to 8.
    other_entries: zero # zero | random: the entries that do not transfer
    random_scale: 0.01 # Random entries are uniform below this.

# Lin et al. (2020).
strategic:
  sizes: [6, 7, 8] # From 3 to 10.
  lists: 40
  replicates: { 6: 400, 7: 40, 8: 20 } # By n, or one number for every n. The paper ran once.
  sweeps: 50
  kept: 10 # The first replicates, whose Q-tables are cached.
  batch: 10 # Kept replicates in one job.
  passing: { success_rate: 0.9, window: 100 }
  task1:
    bound_power: 2 # The bound is n to this power.
    table: fresh # † fresh: a new table for each list | shared
  task2:
    bound_offset: 0 # The first iteration's bound is n + this.
    relax: true # Goal-driven design: the bound grows by one in each iteration.
    undo: list # Good trajectories. list: undo a failed list | episode: each lost episode | none
    iteration_budget: 50
    episode_budget: fixed # fixed: the learner's | factorial: n!, if that is fewer
  ablation: # Task 2 without relaxing, without undoing, and without either.
    replicates: 12 # At most. 0 leaves the ablation out.
    iteration_budget: 10 # Without relaxing, when some lists never pass.
  table5: one_table # one_table | retrained: a new training for each sweep

# A second reading, FITTED to the published numbers, as changes to the settings above. Every claim
# and number is judged under both. `fitted: skip` leaves it out.
fitted:
  evaluation: { greedy_probability: 0.9 }
  transfer:
    passing: { small_window: 100, first_check: 10 }
    protocol: { capacity: nonzero }
    source: { table: fresh, extra_rounds: 6, extra_rounds_at: { 6: 8, 7: 12, 8: 35 } }
  strategic:
    task2: { episode_budget: factorial }

statistics:
  resamples: 2000 # For each bootstrap interval.

# `snakemake --cores all sensitivity`
sensitivity:
  runs: null # Trials and replicates of the default reading. null: those of the default target.
  alternative_runs: 30 # The same for each alternative. Each count here is 3 or more.
  ablation_replicates: 10 # This ablation gives every cell Task 2's full iteration budget.
  batch: 50 # Runs in one job, at n = 8.
  # Each reading changes some of the settings above. Add your own, or set one to `skip`.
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

# `snakemake --cores all compare`. docs/compare.md has examples.
compare:
  study: transfer # transfer | strategic | race
  grid: {} # Lists of values by dotted name. Every combination runs, and the first is the baseline.
  variants: {} # Named sets of changes, each against the unchanged settings.

# `snakemake --cores all extensions`
extensions:
  sizes: [5, 6, 7, 8]
  trials: 30
  batch: 30
  # Each of these races against training from scratch.
  mappings: [append, project, ensemble]
  rewards: [delayed, potential, progress]
  algorithms: [sarsa, double_q]
  agents: [] # Your own, such as my_ideas.py:Agent.
  race: # The baseline that each of those changes.
    agent: table
    reward: immediate
    lists: worst # worst: RL_Sort on the list that sorted worst | random: one episode on each
    mapping: none
    source: trained # trained: the race at each smaller n | trivial: one swap at n = 2
    states: lists # lists | cycle_types
    level_offset: 1 # The level: greedy sorting that averages at most n + this.
    sample: null # Judge the level on so many random lists. null: on all n!.
    round_budget: 400
    episode_limit: 2000000 # On random lists.
    chain_start: 4
    passing: { bound_offset: 1, success_rate: 0.75, window: 100, small_window: 10, small_up_to: 5, first_check: null }
  abstraction:
    reward: potential
    train_size: 8 # From 4 to 8.
    episodes: 200000
    items: 100 # In each unseen list; 1,000 at most.
    lists: 10000
  selection:
    n: 7
    lists: 200
    rewards: [immediate, potential]
    passing: { success_rate: 0.9, window: 100 }
    task2: { bound_offset: 0, relax: true, undo: list, iteration_budget: 50, episode_budget: fixed }
  # There are enough lists once a stretch of them improves on the one before by less than `gain`.
  enough: { stretch: 20, gain: 0.02 }

# `snakemake --cores all deep`, which needs the extra `deep`. The shared `learner` does not apply here.
deep:
  sizes: [6, 8, 10, 12] # From 3 to 24. The table races up to 10.
  trials: 10
  batch: 10
  sample: 500 # The random lists that judge the level.
  table:
    reward: potential
    lists: random # random | easy: 1 to 2n random swaps from sorted
    algorithm: q_learning # q_learning | double_q
    alpha: 0.3
    gamma: 0.9
    greedy_probability: 0.85
    episode_limit: 3000000
    train_on: 10 # At n = 8, train this many times as long again, and judge the level once more.
  mlp:
    reward: progress
    lists: random
    algorithm: double_q # q_learning: DQN | double_q: double DQN
    alpha: 0.002 # Adam's rate.
    gamma: 0.5
    greedy_probability: 0.5
    episode_limit: 5000
    train_on: 10
    hidden: [64]
    environments: 8 # Episodes that are played side by side.
    gradient_steps: 4 # After each swap in all of them.
    minibatch: 64
    tau: 0.01 # How far the target network follows at each gradient step.
    replay: 200000 # The swaps that are remembered.
    imitation_steps: 3000 # When it inherits.
  equivariant:
    reward: progress
    lists: random
    algorithm: double_q
    alpha: 0.002
    gamma: 0.5
    greedy_probability: 0.5
    episode_limit: 5000
    train_on: 10
    hidden: [32, 32]
    environments: 8
    gradient_steps: 4
    minibatch: 64
    tau: 0.01
    replay: 200000
    imitation_steps: 3000
  transfer: # Of `mlp`, to the largest size.
    links: 1 # The chain starts from scratch this many sizes below.
    train_on: 2 # For each source.
    set: { alpha: 0.001, greedy_probability: 0.85 } # For a network that has inherited.
  unseen: { items: 100, lists: 1000 } # For `equivariant`; 300 items at most.
  # Each races at n = 8, or at the largest size if that is smaller. `set` changes the settings above.
  variants:
    - { name: gamma_0, agents: [table], set: { gamma: 0, reward: immediate, alpha: 0.05 } }
    - { name: gamma_0, agents: [mlp, equivariant], set: { gamma: 0 } }
    - { name: dqn, agents: [mlp, equivariant], set: { algorithm: q_learning } }
    - { name: immediate, agents: [mlp, equivariant], set: { reward: immediate } }
    - { name: potential, agents: [mlp, equivariant], set: { reward: potential, gamma: 0.9 } }
    - name: delayed
      agents: [mlp]
      set: { reward: delayed, gamma: 0.85, train_on: 0, alpha: 0.0005, greedy_probability: 0.95,
             episode_limit: 20000, environments: 16, gradient_steps: 1 }
    - name: delayed_easy
      agents: [mlp]
      set: { reward: delayed, gamma: 0.85, train_on: 0, alpha: 0.0005, greedy_probability: 0.95,
             episode_limit: 20000, environments: 16, gradient_steps: 1, lists: easy }
    - name: delayed_easy_gamma_0
      agents: [mlp]
      set: { reward: delayed, gamma: 0, train_on: 0, alpha: 0.0005, greedy_probability: 0.95,
             episode_limit: 20000, environments: 16, gradient_steps: 1, lists: easy }
    - { name: delayed, agents: [equivariant], set: { reward: delayed, gamma: 0.85, train_on: 0 } }
    - name: delayed_easy
      agents: [equivariant]
      set: { reward: delayed, gamma: 0.85, train_on: 0, lists: easy }
