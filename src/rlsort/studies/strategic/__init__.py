"""Lin et al. (2020): reward schemes, goal-driven design and good trajectories."""
