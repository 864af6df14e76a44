"""The solvers and the arms, as the metrics name them."""

LEARNED, UNTRAINED, OPTIMUM = "pair table", "untrained", "optimum"
SCRATCH, COUNTED, FREE = ARMS = "from scratch", "source counted", "source free"
