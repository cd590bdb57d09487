"""The Practice page's own settings."""

from pages.ui.settings.view import View

VIEW = View("practice", ())
