# Networks on lists of up to 16 items:
# snakemake --cores all deep --configfile configs/deep_n16.yaml
deep:
  sizes: [6, 8, 10, 12, 16]
