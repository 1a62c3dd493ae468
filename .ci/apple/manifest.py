"""Reads a package's targets from its manifest, as they are on one platform."""
import functools
import json
import re
from dataclasses import dataclass, field
from pathlib import Path

from toolchain import BUILD, HERE, Failure, files_in, run


@dataclass(eq=False)
class Target:
    name: str
    folder: Path
    package: str
    dependencies: list = field(default_factory=list)
    swift_flags: list = field(default_factory=lambda: ["-swift-version", "6"])
    excluded: list = field(default_factory=list)

    def sources(self, pattern):
        def is_excluded(file):
            return any(file.is_relative_to(self.folder / path) for path in self.excluded)

        return [file for file in files_in(self.folder, pattern) if not is_excluded(file)]


def with_dependencies(targets):
    """The targets and all that they depend on, each after its dependencies."""
    ordered = []
    for target in targets:
        ordered += with_dependencies(target.dependencies) + [target]
    return list(dict.fromkeys(ordered))


@functools.cache
def dump_package(folder):
    scratch = BUILD / "manifests" / folder.name
    return json.loads(run("swift", "package", "--package-path", folder, "--scratch-path", scratch, "dump-package"))


class Package:
    def __init__(self, folder, platform, upstream=None, condition=None):
        """`upstream` is the package whose products this one uses. `condition` is defined in every Swift target."""
        self.folder = folder
        self.platform = platform
        self.upstream = upstream
        manifest = dump_package(folder)
        self.name = f"{manifest['name']}-{condition}" if condition else manifest["name"]
        self.common_flags = ["-swift-version", "5" if manifest["toolsVersion"]["_version"].startswith("5.") else "6"]
        self.common_flags += ["-D", condition] if condition else []
        for minimum in manifest["platforms"]:
            if minimum["platformName"] == platform.name:
                self.common_flags += ["-target", re.sub(r"\d+\.\d+", minimum["version"], platform.triple)]
        self.descriptions = {target["name"]: target for target in manifest["targets"]}
        self.libraries = {
            product["name"]: product["targets"] for product in manifest["products"] if "library" in product["type"]
        }
        self.targets = {}

    def product(self, name):
        return [self.target(target) for target in self.libraries[name]]

    def target(self, name):
        if name not in self.targets:
            description = self.descriptions[name]
            parent = "Tests" if description["type"] == "test" else "Sources"
            self.targets[name] = Target(
                name=name,
                folder=self.folder / description.get("path", f"{parent}/{name}"),
                package=self.name,
                dependencies=self._dependencies(description),
                swift_flags=self._swift_flags(description),
                excluded=description["exclude"],
            )
        return self.targets[name]

    def _applies(self, condition):
        platforms = (condition or {}).get("platformNames")
        return not platforms or self.platform.name in platforms

    def _dependencies(self, description):
        targets = []
        for dependency in description["dependencies"]:
            [(kind, (name, *_, condition))] = dependency.items()
            is_declared_by_us = (HERE / "frameworks" / name).exists()
            if self._applies(condition) and not is_declared_by_us:
                targets += self.upstream.product(name) if kind == "product" else [self.target(name)]
        return targets

    def _swift_flags(self, description):
        flags = list(self.common_flags)
        for setting in description["settings"]:
            if setting["tool"] != "swift" or not self._applies(setting.get("condition")):
                continue
            [(kind, payload)] = setting["kind"].items()
            if kind == "define":
                flags += ["-D", payload["_0"]]
            elif kind == "unsafeFlags":
                # The objects are never run, and optimising them would take most of the check's time.
                # The flags go to the frontend itself.
                flags += [flag for flag in payload["_0"] if flag not in ("-O", "-Xfrontend")]
            elif kind == "swiftLanguageMode":
                flags += ["-swift-version", payload["_0"]]
            elif kind != "treatAllWarnings":
                raise Failure(f"{description['name']} has the setting {kind}. Add its flags to {__file__}.")
        return flags
