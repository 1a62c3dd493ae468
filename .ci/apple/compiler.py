"""Compiles targets to Mach-O objects. Type checking alone would miss data races and missing returns."""
import shutil
from pathlib import Path

from manifest import with_dependencies
from toolchain import RESOURCES, TOOLS, digest, run


class Compiler:
    def __init__(self, sdk):
        self.sdk = sdk
        self.keys = {}

    def output(self, target):
        return self.sdk.folder / "targets" / target.package / target.name

    def objects(self, target):
        return sorted(self.output(target).glob("*.o"))

    def compile(self, target):
        """Compiles a target whose dependencies are compiled, unless nothing has changed since the last time."""
        dependency_keys = [self.keys[dependency] for dependency in target.dependencies]
        key = digest([self.sdk.key, target.swift_flags, dependency_keys], target.sources("*") + [Path(__file__)])
        self.keys[target] = key
        output = self.output(target)
        stamp = output / "key"
        if stamp.exists() and stamp.read_text() == key:
            return
        shutil.rmtree(output, ignore_errors=True)
        output.mkdir(parents=True)
        if target.sources("*.swift"):
            self._compile_swift(target, output)
        else:
            self._compile_c(target, output)
        stamp.write_text(key)

    def _compile_c(self, target, output):
        headers = target.folder / "include"
        (output / "module.modulemap").write_text(f'module {target.name} {{ umbrella "{headers}" export * }}\n')
        search_paths = [f"-I{visible.folder / 'include'}" for visible in with_dependencies([target])]
        for index, file in enumerate(target.sources("*.[cm]")):
            run(
                TOOLS / "clang", "-target", self.sdk.platform.triple, "-isysroot", self.sdk.root, "-fblocks",
                "-fobjc-arc", "-Wall", "-Wno-nullability-completeness", "-Werror", *search_paths,
                "-c", file, "-o", output / f"{index}-{file.stem}.o",
            )

    def _compile_swift(self, target, output):
        search_paths = [f"-I{self.output(visible)}" for visible in with_dependencies(target.dependencies)]
        is_program = (target.folder / "main.swift").exists()
        # Some isolation mistakes are only warnings, since UIKit's declarations come from Objective-C.
        run(
            "swiftc", "-frontend", "-c", *self.sdk.swift_flags, *search_paths, "-enable-objc-interop",
            "-warnings-as-errors", "-enable-testing", "-enable-bare-slash-regex", "-disable-all-autolinking",
            *([] if is_program else ["-parse-as-library"]),
            "-D", "DEBUG", "-D", "SWIFT_PACKAGE", *target.swift_flags,
            "-package-name", target.package, "-module-name", target.name,
            "-plugin-path", RESOURCES / "host" / "plugins",
            "-in-process-plugin-server-path", RESOURCES / "host" / "libSwiftInProcPluginServer.so",
            *target.sources("*.swift"),
            "-emit-module-path", output / f"{target.name}.swiftmodule", "-o", output / f"{target.name}.o",
        )
