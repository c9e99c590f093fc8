"""The unions that arguments and results are made of."""

from __future__ import annotations

import os
import re

StrPath = str | os.PathLike[str]
Text = str | re.Pattern[str]
Color = str | int
"""A name such as "red" or "bright_blue", an index into the 256 colours, or "#rrggbb"."""
