"""`monte_carlo`, under the name by which rule sets written for 0.1.0 import it."""

from .monte_carlo import Means, OutOfTime, Spread, batches, generator, histogram, mean, share, usual_trials

__all__ = [
    "Means",
    "OutOfTime",
    "Spread",
    "batches",
    "generator",
    "histogram",
    "mean",
    "share",
    "usual_trials",
]
