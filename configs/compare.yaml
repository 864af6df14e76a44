# The defaults of `snakemake --cores all compare`. docs/compare.md has examples.
# They are always loaded. Change them in config.yaml, or in a file of your own.
compare:
  name: null # With a name, it writes to results/compare/NAME/, beside any others.
  study: transfer # transfer | strategic | race
  grid: {} # Lists of values by dotted name. Every combination runs, and the first is the baseline.
  variants: {} # Named sets of changes, each against the unchanged settings.
