"""The Swift toolchain on this machine, and the Apple platforms to compile for."""
import hashlib
import json
import platform
import subprocess
from dataclasses import dataclass
from pathlib import Path

HERE = Path(__file__).resolve().parent
REPOSITORY = HERE.parent.parent
BUILD = REPOSITORY / ".build" / "apple"

HOST_ARCHITECTURE = platform.machine()
APPLE_ARCHITECTURE = "arm64"


class Failure(Exception):
    """A step of the check failed. The message holds the diagnostics."""


def run(*command):
    """Returns a command's standard output, or raises Failure with all that it printed."""
    result = subprocess.run([str(word) for word in command], capture_output=True, text=True)
    if result.returncode != 0:
        raise Failure(result.stdout + result.stderr)
    return result.stdout


def digest(values, files):
    """A cache key that changes with any of the values, and with any file's path or contents."""
    state = hashlib.sha256(repr(values).encode())
    for file in sorted(files):
        state.update(bytes(file) + b"\0" + file.read_bytes())
    return state.hexdigest()


def files_in(folder, pattern="*"):
    return sorted(path for path in folder.rglob(pattern) if path.is_file())


TARGET_INFO = json.loads(run("swiftc", "-print-target-info"))
RESOURCES = Path(TARGET_INFO["paths"]["runtimeResourcePath"])
TOOLS = RESOURCES.parent.parent / "bin"


@dataclass(frozen=True)
class Platform:
    name: str  # As a manifest's conditions spell it.
    triple: str
    resource_folder: str
    module_triple: str
    linker_version: tuple  # The platform, the oldest system and the SDK.
    absent_frameworks: tuple = ()


PLATFORMS = {
    "ios": Platform(
        name="ios",
        triple=f"{APPLE_ARCHITECTURE}-apple-ios15.0-simulator",
        resource_folder="iphonesimulator",
        module_triple=f"{APPLE_ARCHITECTURE}-apple-ios-simulator",
        linker_version=("ios-simulator", "15.0", "15.0"),
    ),
    "macos": Platform(
        name="macos",
        triple=f"{APPLE_ARCHITECTURE}-apple-macos13.0",
        resource_folder="macosx",
        module_triple=f"{APPLE_ARCHITECTURE}-apple-macos",
        linker_version=("macos", "13.0", "13.0"),
        absent_frameworks=("UIKit",),
    ),
}
