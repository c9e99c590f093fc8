"""The calls that start a program many times, and report on it."""

from __future__ import annotations

from typing import TYPE_CHECKING

from .._params import argv
from ..options import AuditOptions, Command
from ..values import AuditReport
from .caller import call_table

if TYPE_CHECKING:
    from typing_extensions import Unpack

__tracebackhide__ = True


async def audit(command: Command, **options: Unpack[AuditOptions]) -> AuditReport:
    """Checks what every terminal program should get right. A finding is a result, and raises nothing."""
    program, *args = argv(command) or [""]
    return AuditReport.from_json(await call_table("audit", command=program, args=args, **options))
