"""Bar charts as SVG."""

from collections.abc import Mapping
from html import escape

from .estimates import Estimate

_WIDTH, _ROW, _TOP = 680, 26, 44
_LEFT, _RIGHT = 220, 600


def bar_chart(title: str, bars: Mapping[str, Estimate], unit: str = "", mark: float | None = None) -> str:
    """One bar per label with its interval, and a dashed line at `mark`."""
    least = min(0, *(bar.low for bar in bars.values()))
    most = max(mark or 0, *(bar.high for bar in bars.values()))

    def x(value: float) -> float:
        return round(_LEFT + (_RIGHT - _LEFT) * (value - least) / (most - least or 1), 1)

    bottom = _TOP + _ROW * len(bars)
    parts = [
        f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {_WIDTH} {bottom + 14}" width="{_WIDTH}" '
        'role="img" font-family="system-ui, sans-serif" font-size="13" fill="#2b2620">',
        f"<title>{escape(title)}</title>",
        '<rect width="100%" height="100%" rx="8" fill="#fbf7ee"/>',
        f'<text x="16" y="27" font-size="15" font-weight="600">{escape(title)}</text>',
    ]
    for row, (label, bar) in enumerate(bars.items()):
        y = _TOP + _ROW * row + _ROW // 2
        figure = f"{bar.value:z.1f}{unit}".replace("-", "−")
        parts += [
            f'<text x="{_LEFT - 10}" y="{y + 4}" text-anchor="end">{escape(label)}</text>',
            f'<path d="M{x(0)} {y}H{x(bar.value)}" stroke="#6fa58a" stroke-width="17"/>',
            f'<path d="M{x(bar.low)} {y - 4}v8m0-4H{x(bar.high)}m0-4v8" stroke="#2b2620" fill="none"/>',
            f'<text x="{_WIDTH - 16}" y="{y + 4}" text-anchor="end">{figure}</text>',
        ]
    parts.append(f'<path d="M{x(0)} {_TOP}V{bottom}" stroke="#8a8172"/>')
    if mark is not None:
        parts.append(f'<path d="M{x(mark)} {_TOP}V{bottom}" stroke="#a33" stroke-dasharray="4 3"/>')
    return "\n".join([*parts, "</svg>\n"])
