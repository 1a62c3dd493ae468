import Foundation

extension Command {
  static let doctor = Command(
    name: "doctor", summary: "Check that navviz works here, and say what does not.", operands: "[-- COMMAND…]",
    operandCount: 0...Int.max, wrapsProgram: true, options: [.load],
    details: """
      With no COMMAND it checks the tool's own set-up. With one, such as `swift test`,
      each recorded process also tries navviz's mechanisms on planted objects.
      The command's output goes to standard error. What doctor prints on standard
      output holds nothing private, and can be pasted into a bug report.
      Exit status: 0 every check passed, 2 some failed.
      """,
    run: { invocation in
      let library: String? = try invocation.library()
      var diagnosis = Diagnosis()
      if !invocation.operands.isEmpty {
        let command = RecordedCommand(arguments: invocation.operands, checksEverything: true, library: library)
        let run: CommandRun = try withOutputOnStandardError { try command.run(backsOut: false) }
        if let problem = run.problem { Console.complain(problem) }
        let cause: EmptyRecording? =
          run.tests.isEmpty ? EmptyRecording(run, of: invocation.operands, loadsLibrary: library != nil) : nil
        diagnosis.add(run, whyEmpty: cause)
      }
      try Console.write(diagnosis.text)
      return diagnosis.hasFailures ? ExitStatus.trouble : ExitStatus.clean
    })

  private static func withOutputOnStandardError(_ body: () throws -> CommandRun) rethrows -> CommandRun {
    let output: Int32 = dup(STDOUT_FILENO)
    _ = fcntl(output, F_SETFD, FD_CLOEXEC)
    dup2(STDERR_FILENO, STDOUT_FILENO)
    defer {
      dup2(output, STDOUT_FILENO)
      close(output)
    }
    return try body()
  }
}
