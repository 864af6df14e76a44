# snakemake --cores all extensions --configfile configs/extensions_n9.yaml
extensions:
  sizes: [5, 6, 7, 8, 9]
  rewards: [] # The mappings alone: training from scratch is slow at n = 9.
  algorithms: []
