"""Finds a target that uses a symbol of a target that it does not name as a dependency.

SwiftPM links everything into one binary, which hides the omission. Xcode builds a target that an app and its tests
share as a framework of its own, and that framework does not link.
"""
from toolchain import TOOLS, Failure, run


def check_dependencies(targets, compiler):
    def symbols(target, *flags):
        return {
            symbol
            for file in compiler.objects(target)
            for symbol in run(TOOLS / "llvm-nm", "--just-symbol-name", *flags, file).split()
        }

    defined = {target: symbols(target, "--extern-only", "--defined-only") for target in targets}
    errors = []
    for target in targets:
        available = [defined[declared] for declared in [target, *target.dependencies]]
        unresolved = symbols(target, "--undefined-only").difference(*available)
        # The Swift runtime has these, also where the recorder's hooks stand in for them.
        unresolved = {symbol for symbol in unresolved if not symbol.startswith("_swift_")}
        for owner in targets:
            for symbol in sorted(unresolved & defined[owner]):
                errors.append(f"error: {target.name} uses {symbol} of {owner.name}, and does not depend on it")
    if errors:
        raise Failure("\n".join(errors))
