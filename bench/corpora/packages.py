"""Fetches other people's code."""

import subprocess
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]


def install(*packages: str) -> None:
    subprocess.run([ROOT / "scripts/setup", *packages], check=True)


def debian(package: str, cache: Path) -> Path:
    """The files of a Debian package, which is not installed."""
    folder = cache / package
    if not folder.exists():
        cache.mkdir(parents=True, exist_ok=True)
        subprocess.run(["apt-get", "download", "-qq", package], cwd=cache, check=True)
        archive = next(cache.glob(f"{package}_*.deb"))
        subprocess.run(["dpkg-deb", "-x", archive, folder], check=True)
        archive.unlink()
    return folder


def conda(cache: Path, package: str, *more: str) -> Path:
    """A conda-forge environment."""
    folder = cache / package.partition("=")[0]
    if not folder.exists():
        subprocess.run(["micromamba", "create", "-q", "-y", "-p", folder, "--override-channels",
                        "-c", "conda-forge", package, *more], check=True)
    return folder
