"""K4: checks a club's rules when they are saved, so that no formula fails in play."""

from .rules import check_rules
from .steps import StepCheck
from .warnings import RuleWarning, warnings_about

__all__ = ["RuleWarning", "StepCheck", "check_rules", "warnings_about"]
