# The papers' settings, as their text reads. docs/method.md gives the reason for each open point, and
# † marks one that was inferred from the published numbers. Each other target has its defaults in a
# file under configs/, and you can set any of those keys here too.

seed: 2020

# What one move may do. docs/moves.md has the others.
moves: any # any | star | ring | adjacent | pancake | reversals | [[0, 1], [1, 2]] | a file of pairs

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
  similarity: placed # placed: the items in their place | inversions | gaps | distance | optimum | my_ideas.py:name

own: {} # Parameters of your own code, such as {cost: 0.1}. See docs/extending.md.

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
    agent: table # table | linear | mlp | equivariant | my_ideas.py:name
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
  agent: table
  rewards: [delayed, immediate] # The arms. Each later one is set against the first.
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
  ablation: # The control for Task 2: one pass over the lists, at a fixed bound, with no undoing.
    replicates: 100 # At most. 0 leaves the control out.
    fixed_bounds: { delayed: 2, immediate: 3 } # n + this. See configs/best_bound.yaml.
    iteration_budget: 10 # For the cells of `sensitivity` that keep the tight first bound.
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

cache:
  superseded_gb: 10 # Replaced results are kept for going back, up to this size. The oldest go first.
