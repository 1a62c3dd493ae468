"""Builds what takes the place of an Apple SDK: the standard library for an Apple target, and our declarations."""
import graphlib
import re
import shutil
from pathlib import Path

from toolchain import BUILD, HERE, HOST_ARCHITECTURE, RESOURCES, TARGET_INFO, digest, files_in, run

# In dependency order.
STANDARD_MODULES = ["Swift", "SwiftOnoneSupport", "_Concurrency", "_StringProcessing", "Observation", "Testing"]
MODULES_THAT_USE_BUILTINS = {"Swift", "SwiftOnoneSupport", "_Concurrency"}

# A framework's headers are included as <Framework/File.h>, except for these.
INCLUDE_FOLDERS = {"Darwin": ".", "ObjectiveC": "objc"}


class SDK:
    def __init__(self, platform):
        self.platform = platform
        self.folder = BUILD / platform.name
        self.root = self.folder / "sdk"
        self.resources = self.folder / "resources"
        self.module_cache = self.folder / "module-cache"
        self.swift_flags = [
            "-target", platform.triple, "-sdk", self.root, "-resource-dir", self.resources,
            "-module-cache-path", self.module_cache, "-diagnostic-style", "llvm",
        ]
        standard_library_inputs = files_in(HERE / "standard-library") + [Path(__file__)]
        self.standard_library_key = digest([TARGET_INFO, self.swift_flags], standard_library_inputs)
        self.key = digest(self.standard_library_key, files_in(HERE / "frameworks"))

    def build(self):
        """Builds whichever of the two parts is out of date."""
        self._build_unless_cached("standard-library", self.standard_library_key, self._build_standard_library)
        self._build_unless_cached("frameworks", self.key, self._build_frameworks)

    def _build_unless_cached(self, name, key, build):
        stamp = self.folder / f"{name}.key"
        if stamp.exists() and stamp.read_text() == key:
            return
        stamp.unlink(missing_ok=True)
        build()
        stamp.write_text(key)

    def _build_standard_library(self):
        """The toolchain's text interfaces keep their iOS availability, so they only need another target."""
        shutil.rmtree(self.folder, ignore_errors=True)
        self.resources.mkdir(parents=True)
        self.root.mkdir()
        for name in ["shims", "clang"]:
            (self.resources / name).symlink_to(RESOURCES / name)
        for module in STANDARD_MODULES:
            name = f"{HOST_ARCHITECTURE}-unknown-linux-gnu.swiftinterface"
            text = (RESOURCES / "linux" / f"{module}.swiftmodule" / name).read_text()
            text = re.sub(r"(?m)^// swift-module-flags:.*$", lambda line: self._retargeted(line[0]), text)
            text = re.sub(r"@backDeployed\([^)]*\)", "", text)
            text = text.replace("import Glibc\n", "")
            # Only an x86 host has `Float80`, whose functions the shims do not declare for another processor.
            text = re.sub(r"self = _stdlib_(remainder|squareRoot)l\(.*", "", text)
            additions = HERE / "standard-library" / f"{module}.swiftinterface"
            if additions.exists():
                text += additions.read_text()
            flags = ["-parse-stdlib"] if module in MODULES_THAT_USE_BUILTINS else []
            self._compile_interface(module, text, flags)

    def _retargeted(self, flags):
        # Availability is unchecked only inside the standard library, whose inlinable code was written for Linux.
        flags = re.sub(r"-target \S+", f"-target {self.platform.triple} -disable-availability-checking", flags)
        flags = flags.replace("-disable-objc-interop", "-enable-objc-interop")
        return flags.replace(" -O ", " -Onone ").replace(" -static ", " ")

    def _build_frameworks(self):
        folders = [
            folder for folder in sorted((HERE / "frameworks").iterdir())
            if folder.name not in self.platform.absent_frameworks
        ]
        shutil.rmtree(self.module_cache, ignore_errors=True)
        for module in (self.resources / self.platform.resource_folder).iterdir():
            if module.stem not in STANDARD_MODULES:
                shutil.rmtree(module)
        self._install_headers(folders)

        overlays = {
            folder.name: "\n".join(file.read_text() for file in files_in(folder, "*.swiftinterface"))
            for folder in folders
        }
        imports = {
            module: set(re.findall(r"\bimport (\w+)", text)) & overlays.keys() - {module}
            for module, text in overlays.items()
        }
        for module in graphlib.TopologicalSorter(imports).static_order():
            preamble = (
                "// swift-interface-format-version: 1.0\n"
                f"// swift-module-flags: -target {self.platform.triple} -enable-objc-interop"
                f" -enable-library-evolution -swift-version 5 -module-name {module}\n"
                "import Swift\n"
                "import _Concurrency\n"
            )
            self._compile_interface(module, preamble + overlays[module], [])

    def _install_headers(self, folders):
        include = self.root / "usr" / "include"
        shutil.rmtree(include, ignore_errors=True)
        module_map = ""
        for folder in folders:
            headers = files_in(folder, "*.h")
            if not headers:
                continue
            destination = Path(INCLUDE_FOLDERS.get(folder.name, folder.name))
            overlays = shutil.ignore_patterns("*.swiftinterface")
            shutil.copytree(folder, include / destination, dirs_exist_ok=True, ignore=overlays)
            lines = [f'  header "{destination / header.relative_to(folder)}"\n' for header in headers]
            module_map += f"module {folder.name} [system] {{\n{''.join(lines)}  export *\n}}\n"
        (include / "module.modulemap").write_text(module_map)

    def _compile_interface(self, module, text, flags):
        interface = self.folder / f"{module}.swiftinterface"
        interface.write_text(text)
        # The compiler looks for a folder with a file for each target, and does not find a flat file.
        bundle = self.resources / self.platform.resource_folder / f"{module}.swiftmodule"
        bundle.mkdir(parents=True, exist_ok=True)
        run(
            "swiftc", "-frontend", "-compile-module-from-interface", *self.swift_flags, "-suppress-warnings",
            "-module-name", module, *flags, interface, "-o", bundle / f"{self.platform.module_triple}.swiftmodule",
        )
