"""Exact solutions, statistics, verdicts, figures and pages."""
