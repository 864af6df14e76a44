"""Algorithm 2 of Jwo et al. (2020): training with transfer and without."""
