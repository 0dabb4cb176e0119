"""Finding the campaign's file. It uses `os.path`: pathlib would add 4 ms to every command."""

import os

from .errors import StorageError

FILE_NAME = "campaign.db"


def campaign_file(location: str | os.PathLike[str], *, new: bool = False) -> str:
    """A folder stands for the `campaign.db` in it, and so does a new path with no extension."""
    path = os.path.expanduser(location)
    if "://" in path:
        raise StorageError(
            "A campaign is kept in a file; this version does not open database addresses.",
            "Give the path of a campaign.db.",
        )
    unmade_folder = new and not os.path.splitext(path)[1][1:].isalnum() and not os.path.exists(path)
    if os.path.isdir(path) or unmade_folder:
        return os.path.normpath(os.path.join(path, FILE_NAME))
    return path


def nearest_campaign() -> str | None:
    """The `campaign.db` in the working folder, or in the nearest one above it."""
    try:
        folder = os.getcwd()
    except OSError:
        return None
    while not os.path.isfile(file := os.path.join(folder, FILE_NAME)):
        if (above := os.path.dirname(folder)) == folder:
            return None
        folder = above
    return file
