import NavvizTrace

/// The command line's first word.
enum Tool {
  static let version: String = ProcessFacts.release
  static let commands: [Command] = [.record, .check, .diff, .render, .show, .open, .merge, .doctor, .completions]

  static var help: String {
    """
    Finds leaked coordinators in iOS navigation code, and draws each step.

    Usage: navviz COMMAND [ARGUMENTS]

    Commands:
    \(table(commands.map { ($0.name, $0.summary) }))
    Start with `navviz record -- swift test`. Run `navviz COMMAND --help` for more,
    and `navviz --version` for the version.

    Exit status: 0 clean, 1 leaks or a crash on going back, 2 trouble.

    """
  }

  static func run(_ arguments: [String]) throws -> Int32 {
    switch arguments.first {
    case nil:
      throw Failure(
        "no command was given.",
        hints: [""] + help.split(separator: "\n", omittingEmptySubsequences: false).dropLast().map(String.init))
    case "--version":
      try Console.write("navviz \(version)\n")
    case "-h", "--help", "help":
      try Console.write(arguments.count > 1 ? command(named: arguments[1]).help : help)
    case let name?:
      let command = try command(named: name)
      let invocation = try Invocation(Array(arguments.dropFirst()), for: command)
      guard invocation.wantsHelp else { return try command.run(invocation) }
      try Console.write(command.help)
    }
    return ExitStatus.clean
  }

  private static func command(named name: String) throws(Failure) -> Command {
    if let command = commands.first(where: { $0.name == name }) { return command }
    let names = commands.map(\.name)
    throw Failure(
      "there is no command \"\(name)\".\(suggestion(for: name, among: names + ["--help", "--version"]))",
      hints: ["The commands are: \(names.joined(separator: ", ")). Run `navviz --help` for more."])
  }
}
