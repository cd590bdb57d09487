"""Practice: can I do it myself? Three games."""

from pages.ui.panels.practice import choosing, game
from pages.ui.server import session
from pages.ui.widgets import sidebar

s = session.current()
sidebar.holding(lambda: choosing.side(s))
choosing.top_row(s)
game.play()
