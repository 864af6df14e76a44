# The defaults of `snakemake --cores all extensions`.
# They are always loaded. Change them in config.yaml, or in a file of your own.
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
    source: trained # trained: the race at each smaller n | trivial: one swap at n = 2 | hand_set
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
