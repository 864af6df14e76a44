"""The solvers and the arms, as the metrics name them."""

LEARNED, UNTRAINED, OPTIMUM = "pair table", "untrained", "optimum"
SCRATCH, COUNTED, FREE = ARMS = "from scratch", "source counted", "source free"
PEER, PEER_AT_ITS_BEST = "rustworkx", "rustworkx, 100 trials"
# The parts that Task 1's variants play in the explanation.
AS_IN_PAPER, NO_LOOP_PAYS, SUITED, EXACT = "as in the paper", "no loop pays", "suited", "exact"
