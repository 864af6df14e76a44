# The defaults of `snakemake --cores all deep`, which needs the extra `deep`.
# They are always loaded. Change them in config.yaml, or in a file of your own.
# The shared `learner` does not apply here.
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
  mlp: &network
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
  linear:
    <<: *network
    hidden: []
  equivariant:
    <<: *network
    hidden: [32, 32]
  transfer: # Of `mlp`, to the largest size.
    links: 1 # The chain starts from scratch this many sizes below.
    train_on: 2 # For each source.
    set: { alpha: 0.001, greedy_probability: 0.85 } # For a network that has inherited.
  # For `equivariant`, with 300 items at most. Each trial also tries networks with random weights.
  unseen: { items: 100, lists: 1000, random_networks: 15 }
  # Each races at n = 8, or at the largest size if that is smaller. `set` changes the settings above.
  variants:
    # At γ = 0 the table's `potential` reward is the same for every swap that does not win.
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
