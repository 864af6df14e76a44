# snakemake --cores all --configfile configs/quick.yaml
# The papers' own size, as written alone. That is too few runs to decide every claim.
transfer:
  trials: 30
strategic:
  replicates: 10
  ablation: { replicates: 0 }
fitted: skip
