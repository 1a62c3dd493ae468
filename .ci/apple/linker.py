"""Links each library target as a dynamic library of its own.

SwiftPM links everything into one binary, which hides a missing dependency. Xcode builds a target that an app and its
tests share as a framework, and gives the linker only the target's own dependencies and its language's runtime.
"""
import re
import shutil

from toolchain import HERE, TOOLS, Failure, files_in, run

# What the compiler and the linker call by themselves.
IMPLICIT_C_SYMBOLS = re.compile(r"___stack_chk_\w+|___chkstk_darwin|__tlv_bootstrap|__Unwind_\w+|_bzero")
# The Swift runtime and Swift Testing have these, also where the recorder's hooks stand in for them.
HOOKED = ("_swift_", "_$s7Testing")


def find_linker():
    """Debian's lld. The toolchain's own refuses Apple's platforms."""
    for version in range(30, 13, -1):
        if path := shutil.which(f"ld64.lld-{version}"):
            return path
    raise Failure("No ld64.lld was found. Install the package lld.")


class Linker:
    def __init__(self, compiler, targets):
        """`targets` are all of the package's own. What none of them defines is the system's."""
        self.compiler = compiler
        self.platform = compiler.sdk.platform
        self.own_symbols = set()
        for target in targets:
            self.own_symbols |= self._symbols(target, "--extern-only", "--defined-only")
        headers = "".join(file.read_text() for file in files_in(HERE / "frameworks" / "Darwin", "*.h"))
        self.c_library = {f"_{word}" for word in re.findall(r"\w+", headers)}

    def library(self, target):
        return self.compiler.output(target) / f"lib{target.name}.dylib"

    def link(self, target):
        """Links a target whose dependencies are linked."""
        run(
            find_linker(), "-dylib", "-arch", "arm64", "-platform_version", *self.platform.linker_version,
            *self.compiler.objects(target), *map(self.library, target.dependencies), self._system_stub(target),
            "-o", self.library(target),
        )

    def _system_stub(self, target):
        """Writes a stand-in for the system libraries that are on the target's link line."""
        needed = self._symbols(target, "--undefined-only")
        exports = {symbol for symbol in needed if symbol in self.c_library or IMPLICIT_C_SYMBOLS.fullmatch(symbol)}
        if target.sources("*.swift"):
            exports |= {symbol for symbol in needed if symbol not in self.own_symbols or symbol.startswith(HOOKED)}
        names = ", ".join(f"'{symbol}'" for symbol in sorted(exports | {"dyld_stub_binder"}))
        platform = f"[ arm64-{self.platform.linker_version[0]} ]"
        stub = self.compiler.output(target) / "system.tbd"
        stub.write_text(
            f"--- !tapi-tbd\ntbd-version: 4\ntargets: {platform}\ninstall-name: /usr/lib/libSystem.B.dylib\n"
            f"exports:\n  - targets: {platform}\n    symbols: [ {names} ]\n...\n"
        )
        return stub

    def _symbols(self, target, *flags):
        files = self.compiler.objects(target)
        return {name for file in files for name in run(TOOLS / "llvm-nm", "--just-symbol-name", *flags, file).split()}
