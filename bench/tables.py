"""Formats figures and prints them as Markdown tables."""


def print_table(header: list[str], rows: list[list[str]]) -> None:
    rule = ["---"] * len(header)
    for row in (header, rule, *rows):
        print("|", " | ".join(row), "|")
    print(flush=True)


def figure(value: float) -> str:
    """Keeps three significant digits, and every digit before the point."""
    if value >= 100:
        return f"{value:,.0f}"
    return f"{value:.3g}"


def with_ratio(value: float, baseline: float) -> str:
    return f"{figure(value)} ({value / baseline:.2f}×)"
