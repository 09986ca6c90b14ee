"""A badge that is drawn here, so that showing it asks nothing of any server."""

from __future__ import annotations

from html import escape

_LETTER, _PADDING = 7, 12


def badge_svg(label: str, message: str) -> str:
    left, right = (len(text) * _LETTER + _PADDING for text in (label, message))
    label, message = escape(label), escape(message)
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{left + right}" height="20" role="img"'
        f' aria-label="{label}: {message}" style="width:{left + right}px;height:20px">'
        f'<path d="M0 0h{left}v20H0z" fill="#555"/><path d="M{left} 0h{right}v20H{left}z" fill="#1a7f37"/>'
        '<g fill="#fff" font-family="Verdana,sans-serif" font-size="11" text-anchor="middle">'
        f'<text x="{left / 2}" y="14">{label}</text><text x="{left + right / 2}" y="14">{message}</text></g></svg>'
    )
