import Foundation
import NavvizExport

/// Standard output and standard error.
enum Console {
  private static let minimumWidth: Int = 40

  /// Colour on a terminal, and lines as wide as that or as `COLUMNS` says.
  static var style: TerminalStyle {
    let environment: [String: String] = ProcessInfo.processInfo.environment
    let allowsColor: Bool = environment["NO_COLOR", default: ""].isEmpty && environment["TERM"] != "dumb"
    var size: winsize = winsize()
    let terminalWidth: Int = ioctl(STDOUT_FILENO, UInt(TIOCGWINSZ), &size) == 0 ? Int(size.ws_col) : 0
    let width: Int = environment["COLUMNS"].flatMap { Int($0) } ?? terminalWidth
    return TerminalStyle(
      isColored: isatty(STDOUT_FILENO) == 1 && allowsColor, width: width > 0 ? max(minimumWidth, width) : nil)
  }

  static func write(_ text: String) throws(Failure) {
    do {
      try FileHandle.standardOutput.write(contentsOf: Data(text.utf8))
    } catch {
      // A reader such as `head` has seen all that it wants.
      if Files.code(of: error) != EPIPE { throw Failure("cannot write the report: \(Files.describe(error)).") }
    }
  }

  /// Writes a line that may hold a user's names.
  static func say(_ line: String) throws(Failure) { try write(Escape.visible(line) + "\n") }

  static func warn(_ message: String) { writeError(["navviz: warning: \(message)"]) }

  static func complain(_ error: any Error) {
    writeError(["navviz: error: \(error)"] + ((error as? Failure)?.hints ?? []))
  }

  /// Returns a function that shows how far some work has come, on a terminal only, and clears the line at the end.
  static func progress(_ title: String) -> (Int, Int) -> Void {
    guard isatty(STDERR_FILENO) == 1 else { return { _, _ in } }
    return { done, total in writeError("\r\u{1B}[K\(done < total ? "\(title): \(done) of \(total)" : "")") }
  }

  private static func writeError(_ lines: [String]) { writeError(lines.map { Escape.visible($0) + "\n" }.joined()) }

  private static func writeError(_ text: String) { try? FileHandle.standardError.write(contentsOf: Data(text.utf8)) }
}
