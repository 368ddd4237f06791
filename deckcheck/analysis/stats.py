"""A deck's statistics in words."""

from __future__ import annotations

from deckcheck.odds.stats import Figure
from deckcheck.phrases import percent


def figure_text(figure: Figure, pile_size: int) -> str:
    if figure.value is None:
        return figure.remark
    text = f"{figure.value:.1f}" if isinstance(figure.value, float) else str(figure.value)
    if figure.share is not None:
        text += f" of {pile_size}, {percent(figure.share)}"
    return f"{text} ({figure.remark})" if figure.remark else text
