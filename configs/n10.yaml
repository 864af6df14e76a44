# snakemake --cores all transfer_study --configfile configs/n10.yaml --directory n10
transfer:
  sizes: [10]
  trials: 1
fitted: skip
