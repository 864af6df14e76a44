"""Jwo et al. (2020): does a Q-table learned at n - 1 shorten training at n?"""
