"""Both papers, by the name of their study."""

from rlsort.studies.strategic.paper import STRATEGIC_PAPER
from rlsort.studies.transfer.paper import TRANSFER_PAPER

PAPERS = {paper.study: paper for paper in (TRANSFER_PAPER, STRATEGIC_PAPER)}
