"""Finding the campaign's file."""

import os
from pathlib import Path

from .errors import StorageError

FILE_NAME = "campaign.db"


def campaign_file(location: str | os.PathLike[str], *, new: bool = False) -> str:
    """A folder stands for the `campaign.db` in it, and so does a new path with no suffix."""
    if "://" in os.fspath(location):
        raise StorageError(
            "A campaign is kept in a file; this version does not open database addresses.",
            "Give the path of a campaign.db.",
        )
    path = Path(location).expanduser()
    try:
        is_folder = path.is_dir() or (new and not path.suffix and not path.exists())
    except OSError as error:
        raise StorageError(f"That path cannot be used: {error.strerror}.", "Check it.") from None
    return str(path / FILE_NAME if is_folder else path)


def nearest_campaign(start: Path) -> Path | None:
    """The `campaign.db` in this folder, or in the nearest one above it."""
    files = (folder / FILE_NAME for folder in (start, *start.parents))
    return next((file for file in files if file.is_file()), None)
