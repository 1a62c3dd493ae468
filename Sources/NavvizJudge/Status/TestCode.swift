import NavvizTrace

/// Tells a test's own functions from the app's, by their names.
package struct TestCode {
  /// The test's own function, without its parameters.
  private let function: String
  /// What the names of the suite's closures start with, or of the function's if it is in no suite.
  private let closurePrefix: String

  init(testName: String) {
    let parts: [Substring] = testName.prefix { $0 != "(" }.split(separator: "/")
    let scope: [Substring] = parts.first?.split(separator: ".").dropFirst().map(\.self) ?? []
    let suites: [Substring] = parts.count > 1 ? scope + parts.dropFirst().dropLast() : []
    function = String(parts.count > 1 ? parts[parts.count - 1] : scope.last ?? parts.first ?? "")
    closurePrefix = "closure in " + (suites.isEmpty ? function + "(" : suites.joined(separator: ".") + ".")
  }

  /// Whether a holder is the test's own function, suspended at an `await`.
  func isOwnFrame(_ holder: OutsideReference) -> Bool {
    holder.path.first.map { $0.type.contains(".\(function)(") && !$0.type.contains("closure in") } ?? false
  }

  /// Whether a path ends in a variable of the test, which a closure that the test gave to the app has captured.
  func endsInVariable(_ path: [Hop]) -> Bool {
    path.last { !$0.isInline }.map { isOwnClosure($0) && $0.mutability == .variable } ?? false
  }

  /// Whether a path ends in a list of an object that such a closure has captured, as a spy's would.
  func endsInSpy(_ path: [Hop]) -> Bool {
    let ending: [Hop] = path.filter { !$0.isInline }.suffix(2)
    return ending.count == 2 && isOwnClosure(ending[0]) && (ending[1].isCollection || ending[1].mutability == .variable)
  }

  package func holds(by path: [Hop]) -> Bool { endsInVariable(path) || endsInSpy(path) }

  /// A type that is declared inside the suite may be a part of the app, so only the suite's own methods count.
  private func isOwnClosure(_ hop: Hop) -> Bool {
    guard let name = hop.function, name.hasPrefix(closurePrefix) else { return false }
    return !name.dropFirst(closurePrefix.count).contains(".")
  }
}
