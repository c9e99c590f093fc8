"""The calls that start a program many times, and report on it."""

from __future__ import annotations

from typing import TYPE_CHECKING

from .._params import program
from ..options import AuditOptions, Command, ExploreOptions
from ..values import AuditReport, ExploreReport
from .caller import call_table

if TYPE_CHECKING:
    from typing_extensions import Unpack

__tracebackhide__ = True


async def audit(command: Command, **options: Unpack[AuditOptions]) -> AuditReport:
    """Checks what every terminal program should get right. A finding is a result, and raises nothing."""
    return AuditReport.from_json(await call_table("audit", **program(command), **options))


async def explore(command: Command, **options: Unpack[ExploreOptions]) -> ExploreReport:
    """Looks for crashes, hangs and forbidden text with generated input. A failure is only a result."""
    return ExploreReport.from_json(await call_table("explore", **program(command), **options))
