# Any settings, side by side. The points' runs come from the rules in batches.smk.

from rlsort.experiments.listed import experiments_of
from rlsort.studies.compare.reach import WITH_A_PAPER

COMPARE = CONFIG.compare
COMPARED_EXPERIMENTS = experiments_of(COMPARE.study)
COMPARED_SECTION = COMPARED_EXPERIMENTS[0].section
COMPARED = {
    "study": COMPARE.study,
    "points": lambda w: TARGETS.comparison.points,
    "bootstrap": BOOTSTRAP,
}


use rule stage as compare_statistics with:
    """Every run with its settings, and each point against the baseline."""
    input:
        unpack(lambda w: TARGETS.comparison.inputs()),
    output:
        **metrics(COMPARE.folder, "runs", "summary"),
    log:
        COMPARE.log("statistics"),
    params:
        spec=spec("studies.compare.statistics", **COMPARED),


use rule stage as compare_verdicts with:
    """The paper's main effect, and its claims, at each point."""
    input:
        unpack(lambda w: TARGETS.comparison.inputs() | TARGETS.comparison.cell_inputs()),
        runs=rules.compare_statistics.output.runs,
    output:
        **metrics(COMPARE.folder, "effects", "claims"),
        text=f"results/{COMPARE.folder}/verdicts.txt",
    log:
        COMPARE.log("verdicts"),
    params:
        spec=spec("studies.compare.verdicts", **COMPARED),


use rule stage as compare_optimal_policies with:
    """Value iteration on each reward."""
    output:
        **metrics(COMPARE.folder, "optimal_policies"),
    log:
        COMPARE.log("optimal_policies"),
    params:
        spec=spec(
            "studies.optimal_policies",
            **optimal_policies(
                CONFIG, getattr(CONFIG, COMPARED_SECTION), lambda: TARGETS.comparison.rewards()
            ),
        ),


use rule stage as compare_figures with:
    """Each point's ratio to the baseline."""
    input:
        summary=rules.compare_statistics.output.summary,
    output:
        **figures(COMPARE.folder, "ratios"),
    log:
        COMPARE.log("figures"),
    params:
        spec=spec("studies.compare.figures"),


use rule stage as compare_effects_figure with:
    """The main effect against what was varied."""
    input:
        effects=rules.compare_verdicts.output.effects,
    output:
        **figures(COMPARE.folder, "effects"),
    log:
        COMPARE.log("effects_figure"),
    params:
        spec=spec(
            "studies.compare.effects_figure",
            study=COMPARE.study,
            places=lambda w: {point.label: point.place for point in TARGETS.comparison.points},
        ),


use rule stage as compare_page with:
    """One self-contained page."""
    input:
        **rules.compare_optimal_policies.output,
        **(rules.compare_verdicts.output if COMPARE.study in WITH_A_PAPER else {}),
        summary=rules.compare_statistics.output.summary,
        figures=[
            *rules.compare_figures.output,
            *(rules.compare_effects_figure.output if COMPARE.study in WITH_A_PAPER else ()),
        ],
    output:
        page=f"results/{COMPARE.folder}/report.html",
    log:
        COMPARE.log("page"),
    params:
        spec=spec(
            "studies.compare.report",
            shown=shown(CONFIG, "compare", COMPARED_SECTION, warn=set()),
            caveats=[experiment.measures.caveat for experiment in COMPARED_EXPERIMENTS],
            further_reach=lambda w: TARGETS.comparison.further_reach(),
        ),
