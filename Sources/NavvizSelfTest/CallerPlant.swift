import NavvizHeap

/// An object that looks for its own method on the call stack.
package final class CallerPlant {
  /// The call that was found, with its place in the source.
  package struct Call {
    package let location: CodeLocation
    package let file: String
    package let line: Int
  }

  package init() {}

  /// Nil if no frame has this object for its `self`, or if that frame has another function's symbol.
  @inline(never) @_optimize(none)
  package func findOwnCall() -> Call? {
    let (stack, line): (CallStack, Int) = (Self.captureStack(), #line)
    guard let index = (0..<stack.count).first(where: { stack.receiver(at: $0) == address(of: self) }),
      let location = CodeLocation(stack.instruction(at: index)), location.symbol?.contains("findOwnCall") != false
    else { return nil }
    return Call(location: location, file: #fileID, line: line)
  }

  /// A method of the class, so that no inner frame has the instance in the register for `self`.
  @inline(never) @_optimize(none)
  private static func captureStack() -> CallStack { CallStack() }
}
