"""Shows that the check still catches mistakes.

Each file in `mistakes` compiles as it is. With its `#if MISTAKE` branch live, it must fail with the diagnostic
that its `// Expected:` line names.
"""
import re
import shutil

from linker import Linker
from manifest import Target
from toolchain import HERE, Failure


def expect_failure(name, diagnostic, action):
    try:
        action()
    except Failure as failure:
        errors = [line for line in str(failure).splitlines() if "error:" in line]
        if not any(diagnostic in line for line in errors):
            raise Failure(f"The mistake {name} should fail with “{diagnostic}”, but failed with:\n{failure}")
    else:
        raise Failure(f"The mistake {name} was not caught.")


def make_target(compiler, name, file_name, text):
    folder = compiler.sdk.folder / "mistakes" / name
    shutil.rmtree(folder, ignore_errors=True)
    folder.mkdir(parents=True)
    (folder / file_name).write_text(text)
    return Target(name=name, folder=folder, package="mistakes")


def check_planted_mistake(compiler, file):
    text = file.read_text()
    diagnostic = re.search(r"// Expected: (.*)", text)[1]
    compiler.compile(make_target(compiler, file.stem, file.name, text))
    planted = make_target(compiler, f"{file.stem}Planted", file.name, text.replace("#if MISTAKE", "#if !MISTAKE"))
    expect_failure(file.name, diagnostic, lambda: compiler.compile(planted))


def check_undeclared_dependency(compiler):
    callee = make_target(compiler, "Callee", "callee.c", "void callee(void) {}")
    caller = make_target(compiler, "Caller", "caller.c", "void callee(void); void caller(void) { callee(); }")
    targets = [callee, caller]
    for target in targets:
        compiler.compile(target)
    linker = Linker(compiler, targets)
    linker.link(callee)
    expect_failure("of a missing dependency", "undefined symbol: _callee", lambda: linker.link(caller))
    caller.dependencies = [callee]
    linker.link(caller)


def check_runtime_call_from_c(compiler):
    text = "void swift_retain(void); void caller(void) { swift_retain(); }"
    target = make_target(compiler, "RuntimeCaller", "caller.c", text)
    compiler.compile(target)
    linker = Linker(compiler, [target])
    expect_failure("of C that calls the Swift runtime", "undefined symbol: _swift_retain", lambda: linker.link(target))


def self_test(compiler):
    """Returns the number of mistakes that were caught."""
    files = sorted((HERE / "mistakes").iterdir())
    for file in files:
        check_planted_mistake(compiler, file)
    check_undeclared_dependency(compiler)
    check_runtime_call_from_c(compiler)
    return len(files) + 2
