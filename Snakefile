import sys
from pathlib import Path

ROOT = Path(workflow.snakefile).absolute().parent
sys.path.insert(0, str(ROOT / "src"))


include: "workflow/rules/installation.smk"
include: "workflow/rules/setup.smk"
include: "workflow/rules/stage.smk"
include: "workflow/rules/batches.smk"
include: "workflow/rules/transfer.smk"
include: "workflow/rules/strategic.smk"
include: "workflow/rules/exact.smk"
include: "workflow/rules/report.smk"
include: "workflow/rules/sensitivity.smk"
include: "workflow/rules/extensions.smk"
include: "workflow/rules/deep.smk"
include: "workflow/rules/compare.smk"
include: "workflow/rules/moves.smk"


rule transfer_study:
    """Jwo et al. (2020): tables, figures and verdicts."""
    input:
        rules.transfer_statistics.output,
        rules.transfer_tables.output,
        rules.transfer_figures.input,


rule strategic_study:
    """Lin et al. (2020): tables, figures and verdicts."""
    input:
        rules.strategic_statistics.output,
        rules.strategic_tables.output,
        rules.strategic_figures.input,
        EXPECTED_SWAPS,


rule all:
    """Both papers, and results/report.html."""
    default_target: True
    input:
        rules.report_page.output,
        rules.verdict_table.output,


rule sensitivity:
    """Both papers under other readings, and results/sensitivity/report.html."""
    input:
        rules.sensitivity_page.output,


rule compare:
    """The settings under `compare:` side by side, and results/compare/report.html."""
    input:
        rules.compare_page.output,


rule extensions:
    """Past the papers, and results/extensions/report.html."""
    input:
        rules.extensions_page.output,
        rules.extensions_tables.output,


rule moves:
    """The papers under other moves, the pair table, and results/moves/report.html."""
    input:
        rules.moves_page.output,


rule deep:
    """Networks against the best table, and results/deep/report.html. Needs the extra `deep`."""
    input:
        rules.deep_page.output,
        rules.deep_publish.output,
