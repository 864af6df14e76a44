"""Keeps the results that the docs quote in step with the shipped reference."""
