import Foundation
import NavvizTrace
import TestSupport
import Testing

@testable import navviz

struct UsageTests {
  private let scratch: Scratch

  init() throws {
    scratch = try Scratch()
    try scratch.save(Trace(Script("Suite/testBack").visit("Profile", leaks: true)), as: "leaky/trace.json")
    try scratch.save(Trace(Script("Suite/testBack").visit("Profile", leaks: false)), as: "sound.json")
    try scratch.save(Trace(tests: []), as: "hollow.json")
    try scratch.write(String(scratch.read("sound.json").prefix(300)), to: "cut.json")
    try scratch.write("Profile\n", to: "no-reason")
  }

  @Test(arguments: [
    ("", "no command was given"), ("chekc x", "Did you mean check?"),
    ("check leaky --fromat json", "Did you mean --format?"),
    ("check leaky --format jsno", "Did you mean json?"), ("check leaky --format", "needs a value"),
    ("diff leaky", "needs OLD NEW"),
    ("check leaky leaky", "did not expect"), ("record", "needs -- COMMAND"),
    ("record --no-source=1 true", "takes no value"),
    ("record --no-svg true", "has no option --no-svg"),
    ("record -- no-such-program", #"cannot run "no-such-program": there is no such command"#),
    ("record -- true", "depend on NavvizTestKit"), ("check nowhere", "nowhere does not exist"),
    ("diff leaky .", "./trace.json does not exist"),
    ("render cut.json", "cut.json: the trace is damaged"),
    ("check leaky --ignore no-reason", "no-reason:1: Profile has no reason"),
    ("check leaky --ignore nowhere", "cannot read nowhere"), ("check hollow.json", "no coordinator was ever in use"),
    ("diff leaky hollow.json", "no coordinator was ever in use"), ("show leaky --test nope", "- Suite/testBack"),
    ("show leaky --step 99", "has steps 1 to 6"), ("merge leaky", "needs a folder"),
    ("open leaky", "there is no viewer"),
    ("completions csh", "bash, fish, zsh"), ("diff sound.json leaky -o leaky", "holds a recording"),
    ("render leaky -o sound.json/x", "cannot write to sound.json/x: Not a directory"),
  ])
  func troubleNamesItsCause(arguments: String, cause: String) async throws {
    let output = try await scratch.navviz(then: arguments.split(separator: " ").map(String.init))
    #expect(output.status == 2, "\(output)")
    #expect(output.errors.contains(cause), "\(output)")
    #expect(!FileManager.default.fileExists(atPath: scratch[".navviz"]))
  }

  @Test func helpAndVersion() async throws {
    for command in Tool.commands {
      let output = try await scratch.navviz(command.name, "--help")
      #expect(output.status == 0)
      #expect(command.options.allSatisfy { output.text.contains($0.name) })
      #expect(Tool.help.contains(command.summary))
    }
    #expect(try await scratch.navviz("--version").text == "navviz \(Tool.version)\n")
  }

  @Test func bashCompletesCommandsOptionsAndValues() async throws {
    try scratch.write(await scratch.navviz("completions", "bash").text, to: "script")
    for (line, expected) in [
      ("navviz re", "record render"), ("navviz record --no", "--no-source --no-heap"),
      ("navviz diff --format j", "json junit"),
    ] {
      let script =
        #"source ./script; COMP_WORDS=($0); COMP_CWORD=$((${#COMP_WORDS[@]} - 1)); _navviz; echo "${COMPREPLY[*]}""#
      #expect(try await run(["bash", "-c", script, line], in: scratch.url).text == expected + "\n")
    }
  }

  @Test func damagedArgumentsAreParsedOrRefused() {
    var (random, parsed) = (SeededGenerator(seed: 4), 0)
    let lines = [
      "a\nb\n--format=json\n--ignore\nf\n-o\nout", "-o\nout\n--no-heap\n--\nswift\ntest\n-h", "a\n--test\nx\n--step=3",
    ]
    for _ in 0..<3_000 {
      let line = random.pick(lines)
      let arguments = random.mutate(Array(line.utf8)).split(separator: 0x0A, omittingEmptySubsequences: false)
      let command = random.pick(Tool.commands)
      guard let invocation = try? Invocation(arguments.map { String(decoding: $0, as: UTF8.self) }, for: command) else {
        continue
      }
      #expect(invocation.wantsHelp || command.operandCount.contains(invocation.operands.count))
      parsed += 1
    }
    #expect((100..<3_000).contains(parsed))
  }

  @Test func theIgnoreFileIsFoundByDefault() async throws {
    try scratch.write("Profile  # accepted\nGone  # mended\n", to: ".navvizignore")
    let output = try await run([tool, "check", "."], in: scratch.url.appendingPathComponent("leaky"))
    #expect(output.status == 0, "\(output)")
    #expect(output.text.contains("1 finding ignored.\nLine 2 of the ignore file is unused: Gone"), "\(output)")
    #expect(try await scratch.navviz("diff", "sound.json", "leaky").status == 0)
  }

  @Test func eachFormatKeepsTheExitStatus() async throws {
    let marks = [
      "text": "warning: new: Profile", "json": "\"notRun\" : [", "markdown": "### New: Profile",
      "junit": "failures=\"1\"", "github": "::error file=",
    ]
    for (format, mark) in marks {
      let output = try await scratch.navviz("diff", "sound.json", "leaky", "--format", format)
      #expect(output.status == 1, "\(output)")
      #expect(output.text.contains(mark), "\(output)")
      #expect(!output.text.contains("\u{1B}"), "\(output)")
      #expect(try await scratch.navviz("check", "sound.json", "--format", format).status == 0)
    }
  }

  @Test func showPrintsTheTimelineTheTreeAndTheStacks() async throws {
    let expected = """
      Test Suite/testBack: passed, 6 steps

        1  create Root
        2  set root to Stack
        3  create Profile
        4  add child Profile  Sources/Root.swift:12
        5  push ProfileScreen
        6  back button on ProfileScreen
           LEAK Profile is still held by Root.children

      Coordinators at step 6
      └─ Root#1
         └─ Profile#1 (no screen)  stated by the app LEAK

      Screens at step 6, root first
      └─ Window#1
         └─ Stack#1
            └─ RootScreen#1  Root#1 (stated by the app)  ON SCREEN

      Why each is alive at step 6
        Root#1 expected: it is in use
        RootScreen#1 expected: it is in use
        Profile#1 overdue since step 6: nothing excuses it

      """
    #expect(try await scratch.navviz("show", "leaky", "--test", "Back").text == expected)
  }

  @Test func renderWritesDotAndOpenHandsThePageToABrowser() async throws {
    try await scratch.navviz("render", "leaky", "--format", "dot")
    try await scratch.navviz("render", "leaky")
    #expect(
      scratch.files(in: "leaky/snapshots").keys.map { $0.suffix(4) }.sorted() == Array(repeating: ".dot", count: 6)
        + Array(repeating: ".svg", count: 6))
    #expect(
      try await scratch.navviz("open", "leaky", environment: ["BROWSER": "echo"]).text.hasSuffix("/leaky/index.html\n"))
  }

  @Test(arguments: ["q", "q/", "./q", "a/b/q", "ü b"]) func anyNewFolderCanBeWritten(folder: String) async throws {
    #expect(try await scratch.navviz("merge", "leaky", "-o", folder).status == 0)
    #expect(try await scratch.navviz("check", folder).text.contains("snapshots/"))
  }

  @Test func mergedShardsEqualOneRun() async throws {
    let (a, b, c) = (
      Script("a").visit("Cart", leaks: true), Script("b").visit("Cart", leaks: false), Script("c").push("Page")
    )
    for (name, trace) in ["all": Trace(a, b, c), "one": Trace(c, a), "two": Trace(b, c), "odd": Trace(c.back())] {
      try scratch.save(trace, as: name)
    }
    try await scratch.navviz("merge", "all", "-o", "whole")
    let output = try await scratch.navviz("merge", "two", "one", "-o", "merged")
    #expect(output.status == 0, "\(output)")
    #expect(output.errors.contains("c is in both two and one. The runs are the same"), "\(output)")
    #expect(scratch.files(in: "merged") == scratch.files(in: "whole"))
    #expect(try scratch.read("merged/trace.json") == scratch.read("all"))
    #expect(try await scratch.navviz("merge", "one", "odd", "-o", "both").errors.contains("The runs differ"))
    #expect(try scratch.trace("both").tests.map(\.name) == ["a", "c", "c #2"])
  }
}
