"""Moved to `pictures.positions`. Import this name from `regkern_core.formats`."""

from regkern_core.formats.pictures.positions import placed

__all__ = ["placed"]
