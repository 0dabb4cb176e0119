"""The static site: a view goes in, and the files of a book come out."""

from .folder import write_folder
from .pages import Options, build_site

__all__ = ["Options", "build_site", "write_folder"]
