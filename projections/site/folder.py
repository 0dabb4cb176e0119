"""Putting the site's files in a folder without harming anything else in it."""

import re
import shutil
import tempfile
from collections.abc import Generator, Iterable
from contextlib import contextmanager, suppress
from pathlib import Path

from ...domain.errors import Refusal
from ..published import IGNORE, MANIFEST, check_unpublished, listed_in
from .signals import held_back

_DRAFTS = ".tabletale-draft-"
_HARMLESS = ("CNAME", "Thumbs.db", "desktop.ini")
_OURS = re.compile(r"(?:[^./\\][^/\\]*/)*[^./\\][^/\\]*|\.gitignore")
"""A list that was tampered with still names nothing hidden, and nothing outside the folder."""


def write_folder(folder: Path, files: Iterable[tuple[str, bytes]], *, is_secret: bool) -> list[str]:
    """Write the site and list its files. Nothing is replaced until every new file is ready."""
    try:
        old = _last_written(folder)
        if is_secret and IGNORE not in old:
            _check_is_private(folder, old)
        with _drafts_in(folder) as scratch:
            new = [_draft(scratch, path, data) for path, data in files]
            for path in new:
                if path not in old and (folder / path).exists():
                    raise Refusal(
                        f"{folder / path} was not written by Tabletale.",
                        "Move it away, or publish elsewhere.",
                    )
            with held_back("SIGINT", "SIGTERM", "SIGHUP"):
                _swap(scratch, folder, old, new)
    except OSError as error:
        raise Refusal(
            f"The site cannot be written to {folder}: {error.strerror}.",
            "Check the path, its permissions and the disk.",
        ) from error
    return new


def _last_written(folder: Path) -> set[str]:
    if (folder / MANIFEST).is_file():
        listed = listed_in(folder)
        return {path for path in listed if _OURS.fullmatch(path) and _is_inside(folder, path)}
    names = [one.name for one in folder.iterdir()] if folder.exists() else []
    if others := sorted(name for name in names if name not in _HARMLESS and name[0] != "."):
        raise Refusal(
            f"{folder} holds files that Tabletale did not write, such as {others[0]}.",
            "Publish into a new or empty folder. Nothing has been touched.",
        )
    return set()


def _check_is_private(folder: Path, old: set[str]) -> None:
    """Only the referee's copy has an `IGNORE`, and it must not land where a site is uploaded."""
    if old or any((folder / name).exists() for name in ("CNAME", ".git", IGNORE)):
        raise Refusal(
            f"{folder} looks like the folder of the public site, and this copy holds every secret.",
            "Publish it into a folder of its own. Nothing has been touched.",
        )
    check_unpublished(folder)


def _is_inside(folder: Path, path: str) -> bool:
    return "/" not in path or (folder / path).parent.resolve().is_relative_to(folder.resolve())


@contextmanager
def _drafts_in(folder: Path) -> Generator[Path]:
    """Those of a run that was killed go first: they may hold what has since been hidden."""
    made = [one for one in (folder, *folder.parents) if not one.exists()]
    folder.mkdir(parents=True, exist_ok=True)
    for stale in folder.glob(f"{_DRAFTS}*"):
        if stale.is_dir() and not stale.is_symlink():
            shutil.rmtree(stale)
    try:
        with tempfile.TemporaryDirectory(prefix=_DRAFTS, dir=folder) as scratch:
            yield Path(scratch)
    finally:
        for one in made:
            with suppress(OSError):  # It is not empty, so there is a site in it.
                one.rmdir()


def _draft(scratch: Path, path: str, data: bytes) -> str:
    (scratch / path).parent.mkdir(parents=True, exist_ok=True)
    (scratch / path).write_bytes(data)
    return path


def _swap(scratch: Path, folder: Path, old: set[str], new: list[str]) -> None:
    def list_files(paths: Iterable[str]) -> None:
        (scratch / MANIFEST).write_bytes("".join(f"{path}\n" for path in sorted(paths)).encode())
        (scratch / MANIFEST).replace(folder / MANIFEST)

    # Both sites are listed first, so that an interrupted swap is finished by the next one.
    list_files(old.union(new))
    for path in new:
        (folder / path).parent.mkdir(parents=True, exist_ok=True)
        (scratch / path).replace(folder / path)
    for path in old.difference(new):
        (folder / path).unlink(missing_ok=True)
        for parent in Path(path).parents[:-1]:
            with suppress(OSError):  # It is not empty.
                (folder / parent).rmdir()
    list_files(new)
