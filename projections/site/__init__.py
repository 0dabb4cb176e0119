"""The static site: a view goes in, and the files of a book come out."""

from .building import build_site
from .folder import write_folder
from .pages import Options

__all__ = ["Options", "build_site", "write_folder"]
