"""Installs the programs that the tests drive, or says exactly what to install."""

import os
import shutil
import subprocess
import sys

from playwright.sync_api import Error, sync_playwright

from tests.postgres import programs
from tests.site import launch


def succeeds(*command: str) -> bool:
    environment = os.environ | {"DEBIAN_FRONTEND": "noninteractive"}
    return shutil.which(command[0]) is not None and subprocess.run(command, env=environment).returncode == 0


def apt_install(*packages: str) -> bool:
    apt = ["apt-get"] if os.geteuid() == 0 else ["sudo", "-n", "apt-get"]
    install = ["install", "-y", "-qq", "--no-install-recommends", *packages]
    return (
        shutil.which("apt-get") is not None and succeeds(*apt, "update", "-qq") and succeeds(*apt, *install)
    )


def chromium_starts() -> bool:
    with sync_playwright() as playwright:
        try:
            launch(playwright).close()
        except Error:
            return False
    return True


def ensure_chromium() -> None:
    if chromium_starts():
        return
    if not apt_install("chromium-headless-shell", "fonts-dejavu-core"):
        succeeds(sys.executable, "-m", "playwright", "install", "chromium")
    if not chromium_starts():
        sys.exit(
            "The browser tests need Chromium.\n"
            "  Debian: sudo apt-get install chromium\n"
            "  macOS:  brew install --cask google-chrome\n"
            "Or set VEXIL_CHROMIUM to the path of yours."
        )


def ensure_postgres() -> None:
    if programs():
        return
    if not apt_install("postgresql"):
        succeeds("brew", "install", "postgresql@17")
    if not programs():
        sys.exit(
            "The storage tests need PostgreSQL 14 or later. They start a cluster of their own.\n"
            "  Debian: sudo apt-get install postgresql\n"
            "  macOS:  brew install postgresql@17\n"
            "Or set VEXIL_POSTGRES_BIN to the folder that holds your initdb."
        )


if __name__ == "__main__":
    ensure_chromium()
    ensure_postgres()
