"""The entry point of .ci/check-apple."""
import re
import sys

from compiler import Compiler
from linker import Linker
from mach_o_reader import check_reader
from manifest import Package, with_dependencies
from sdk import SDK
from self_test import self_test
from toolchain import PLATFORMS, REPOSITORY, Failure


def check(platform):
    print(f"== Compiling for {platform.triple}", flush=True)
    navviz = Package(REPOSITORY, platform)
    libraries = with_dependencies(target for name in navviz.libraries for target in navviz.product(name))
    clients = [navviz.target("PortableUIKitTests")]
    if platform.name == "macos":
        clients.append(navviz.target("navviz"))
    for manifest in sorted(REPOSITORY.glob("samples/*/Package.swift")):
        # A sample has its leaks behind a compilation condition, which an environment variable turns on.
        conditions = re.findall(r'\.define\("(\w+)"', manifest.read_text())
        for condition in [None, *conditions]:
            sample = Package(manifest.parent, platform, upstream=navviz, condition=condition)
            clients += [sample.target(name) for name in sample.descriptions]

    sdk = SDK(platform)
    sdk.build()
    compiler = Compiler(sdk)
    for target in with_dependencies(libraries + clients):
        print(f"{target.package}: {target.name}", flush=True)
        compiler.compile(target)
    linker = Linker(compiler, libraries)
    for target in libraries:
        linker.link(target)
    print(f"Each of {len(libraries)} library targets links with only its own dependencies.")
    if platform.name == "ios":
        print(f"The Mach-O reader found all {check_reader(linker.library(navviz.target('NavvizRecorder')))} symbols.")
        print(f"All {self_test(compiler)} planted mistakes were caught.")


def main(names):
    if not PLATFORMS.keys() >= set(names):
        sys.exit(f"Usage: .ci/check-apple [{' | '.join(PLATFORMS)}]")
    try:
        for name in names or PLATFORMS:
            check(PLATFORMS[name])
    except Failure as failure:
        sys.exit(f"{failure}\nIf Apple's API is missing from the declarations, see .ci/apple/README.md.")


if __name__ == "__main__":
    main(sys.argv[1:])
