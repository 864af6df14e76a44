"""What a count of consistent numbers is worth, beside a correct model's and a wrong one's."""

import numpy as np
import pandas as pd

from rlsort.analysis.statistics import ALPHA, STUDIES
from rlsort.analysis.verdicts import interval
from rlsort.schema import Row, Schema

ALL, UNUSED = "all", "not used in any choice"
CALIBRATION: Schema = {
    "study": str,
    "reading": str,
    "subset": str,
    "numbers": int,
    "consistent": int,
    "correct_median": float,
    "correct_low": float,
    "correct_high": float,
    "wrong_consistent": int,
    "p_value": float,
    "verdict": str,
}


def calibrate(numbers: pd.DataFrame, exchanged: pd.DataFrame) -> list[Row]:
    """`exchanged` has the same numbers against our runs with their two arms' labels exchanged.

    No model could match an erratum, so those are left out.
    """
    tested, rows = numbers["verdict"].isin(["consistent", "differs"]), []
    unused = (numbers["kind"] == "measured") & ~numbers["chose_reading"]
    for subset, chosen in {
        ALL: tested,
        UNUSED: tested & unused & (numbers["led_to_fit"] == ""),
    }.items():
        if not chosen.any():
            continue
        ours, wrong = ((of["verdict"][chosen] == "consistent").sum() for of in (numbers, exchanged))
        correct = sum(numbers["drawn_consistent"][chosen], np.zeros(STUDIES))
        low, median, high = np.quantile(correct, [ALPHA / 2, 0.5, 1 - ALPHA / 2], method="nearest")
        p_value = (1 + (correct <= ours).sum()) / (1 + STUDIES)
        rows.append(
            {"subset": subset, "numbers": chosen.sum(), "consistent": ours}
            | {"correct_median": median, "correct_low": low, "correct_high": high}
            | {"wrong_consistent": wrong, "p_value": p_value}
            | {"verdict": "rejected" if p_value < ALPHA else "not rejected"}
        )
    return rows


def calibration_table(calibration: pd.DataFrame) -> pd.DataFrame:
    return pd.DataFrame(
        {
            "Reading": row["reading"],
            "Numbers": row["subset"],
            "Consistent": f"{row['consistent']} of {row['numbers']}",
            "A correct model": interval(*(row[f"correct_{k}"] for k in ("median", "low", "high"))),
            "A wrong model": row["wrong_consistent"],
            "The reading is": row["verdict"],
        }
        for row in calibration.to_dict("records")
    )
