"""Draws the band across the middle of the felt, between the dealer's cards and the players'."""

from textual.geometry import Region

from app.game.state import Outcome
from app.toolkit.drawing import Canvas, Ink, Look, Span
from app.ui.art.lettering import lettering, ribbon
from app.ui.inks import TableInk
from app.ui.widgets.scene import MOTTO, Scene

_ROWS_FOR_LETTERING = 3
_ROWS_FOR_DOUBLE_LETTERING = 7
_WIDTH_FOR_DOUBLE_LETTERING = 91
_WIDTH_FOR_A_SPACED_MOTTO = 70

_GLINTS = "✦· "
"""The stages that each star on the ribbon goes through."""
_SPARKLE_BEATS = 7
_STAR_INSETS = (1, 3, 2)


def draw_band(canvas: Canvas, band: Region, scene: Scene, look: Look) -> tuple[Span, ...]:
    """Draws the game's name, a blackjack's ribbon, the headline or the motto.

    Returns the headline if the band does not show it, so that it can go with the other words.
    """
    y = headline_row(band)
    headline = scene.headline
    if _can_letter(band, look) and _is_bare(scene):
        name = lettering("BLACKJACK", "y", "f", look, _enlargement(band), drop=1)
        canvas.paste((band.width - name.width) // 2, y - name.height // 2, name)
    elif shows_the_ribbon(band, scene, look):
        art, top = _placed_ribbon(band, look)
        canvas.paste(0, top, art)
        draw_stars(canvas, band, 0, look)
    elif _has_blackjack(scene) and len(headline) <= band.width - len(" ✦  ✦ ") - 2:
        canvas.centre(y, f" ✦ {headline} ✦ ", TableInk.ROYAL)
        return ()
    elif headline and len(headline) <= band.width - 4:
        canvas.centre(y, headline, TableInk.FELT_ACCENT)
        return ()
    else:
        motto = " ".join(MOTTO) if band.width >= _WIDTH_FOR_A_SPACED_MOTTO else MOTTO
        canvas.centre(y, motto, TableInk.FELT_MUTED)
    return ((headline, Ink.ACCENT),) if headline else ()


def headline_row(band: Region) -> int:
    return band.y + band.height // 2


def shows_the_ribbon(band: Region, scene: Scene, look: Look) -> bool:
    return scene.animated and _can_letter(band, look) and _has_blackjack(scene)


def _can_letter(band: Region, look: Look) -> bool:
    return band.height >= _ROWS_FOR_LETTERING and look.pictures


def _has_blackjack(scene: Scene) -> bool:
    return any(hand.outcome is Outcome.BLACKJACK for hand in scene.own_hands)


def _is_bare(scene: Scene) -> bool:
    return not scene.frame.cards.on_table and scene.moving is None


def _enlargement(band: Region) -> int:
    if band.height >= _ROWS_FOR_DOUBLE_LETTERING and band.width >= _WIDTH_FOR_DOUBLE_LETTERING:
        return 2
    return 1


def _placed_ribbon(band: Region, look: Look) -> tuple[Canvas, int]:
    """Returns a blackjack's ribbon, and its top row. Only its blank foot may lie under cards."""
    art = ribbon("BLACKJACK", band.width, look, _enlargement(band))
    return art, band.y + max(0, band.height - art.height) // 2


def draw_stars(canvas: Canvas, band: Region, progress: float, look: Look) -> None:
    """Draws the ribbon's twinkling stars, which are scattered over three rows at each end."""
    _, y = _placed_ribbon(band, look)
    beat = round(_SPARKLE_BEATS * progress)
    for star, inset in enumerate(_STAR_INSETS):
        glint = _GLINTS[(star + beat) % len(_GLINTS)]
        for x in (inset, band.width - 1 - inset):
            canvas.put(x, y + (star + x) % 3, glint, TableInk.RAIL)
