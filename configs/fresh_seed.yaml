# snakemake --cores all --configfile configs/fresh_seed.yaml --directory fresh
# This seed was first run after the present tests had been fixed.
seed: 31415
