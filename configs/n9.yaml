# snakemake --cores all transfer_study --configfile configs/n9.yaml
transfer:
  sizes: [5, 6, 7, 8, 9]
  trials: 30
fitted: skip
