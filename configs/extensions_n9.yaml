# snakemake --cores all extensions --configfile configs/extensions_n9.yaml
extensions:
  sizes: [5, 6, 7, 8, 9]
  rewards: [] # From scratch, these all meet the round budget at n = 9.
  algorithms: []
