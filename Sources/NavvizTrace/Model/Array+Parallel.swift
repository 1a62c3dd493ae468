import Dispatch

extension Array where Element: Sendable {
  /// Maps the elements on every core.
  package func mapInParallel<Output: Sendable>(_ transform: @Sendable (Element) -> Output) -> [Output] {
    [Output](unsafeUninitializedCapacity: count) { buffer, filled in
      // Each call writes an element of its own.
      nonisolated(unsafe) let outputs = buffer
      DispatchQueue.concurrentPerform(iterations: count) { outputs.initializeElement(at: $0, to: transform(self[$0])) }
      filled = count
    }
  }
}
