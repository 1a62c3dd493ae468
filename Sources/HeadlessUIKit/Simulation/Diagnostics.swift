/// Reports a call that UIKit ignores with a log line.
func warn(_ message: String) {
  try? FileHandle.standardError.write(contentsOf: Data("HeadlessUIKit: \(message)\n".utf8))
}

/// Stops the process where UIKit raises an exception.
func raiseException(_ message: String) -> Never {
  fatalError("UIKit raises an exception here: \(message)")
}
