"""How the agent learns, and how it is measured. Defaults are the papers' values."""

from typing import Annotated, Literal

from pydantic import Field

from rlsort.problem.rewards import Rewards
from rlsort.problem.similarities import PLACED, SimilarityName
from rlsort.schema import Count, Settings, Share

Algorithm = Literal["q_learning", "sarsa", "double_q"]


class Learner(Settings):
    algorithm: Algorithm = "q_learning"
    alpha: Annotated[Share, Field(gt=0)] = 0.05
    gamma: Share = 0.9
    greedy_probability: Share = 0.85
    ties: Literal["uniform", "first"] = "uniform"
    episode_end: Literal["past_bound", "at_bound"] = "past_bound"
    pass_window: Literal["full", "partial"] = "full"
    episode_budget: Count = 45_000
    rewards: Rewards = Field(default_factory=Rewards)
    similarity: SimilarityName = PLACED

    def last_swap(self, bound: int) -> int:
        """The swap that loses an episode, unless it sorts the list."""
        return int(bound) + (self.episode_end == "past_bound")


class Policy(Settings):
    """How a sweep picks its swaps, and when it gives a list up."""

    greedy_probability: Share
    cap: Count
    first_tie: bool = False
    learning: bool = False


class Evaluation(Settings):
    policy: Literal["epsilon_greedy", "greedy", "learning"] = "epsilon_greedy"
    greedy_probability: Share | None = None  # The learner's.
    cap: Count = 1_000_000
    greedy_cap: Count | None = None  # n².

    def at(self, n: int, learner: Learner, policy: str | None = None) -> Policy:
        policy = policy or self.policy
        own = 1.0 if policy == "greedy" else self.greedy_probability
        probability = learner.greedy_probability if own is None else own
        return Policy(
            greedy_probability=probability,
            cap=(self.greedy_cap or n * n) if probability == 1 else self.cap,
            first_tie=learner.ties == "first",
            learning=policy == "learning",
        )
