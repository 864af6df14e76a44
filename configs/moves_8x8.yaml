# snakemake --cores all moves --configfile configs/moves_8x8.yaml
moves_study:
  problems:
    8 × 8 grid: { grid: [8, 8] }
