"""Which column is what: each role declared once, and the recogniser that finds them."""

from .declared import ROLES, TASKS, Reason, Role, Roles

__all__ = ["ROLES", "TASKS", "Reason", "Role", "Roles"]
