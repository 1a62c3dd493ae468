import CGraphviz
import Foundation

/// Graphviz could not draw a picture.
package struct GraphvizError: Error, CustomStringConvertible {
  let cause: String

  package var description: String {
    "Graphviz could not draw a picture: \(cause). Check that its plugins are installed, or record with --svg none."
  }
}

/// libgraphviz, linked into this process.
package enum Graphviz {
  /// The library is not thread-safe, even with separate contexts.
  private static let lock = NSLock()
  nonisolated(unsafe) private static let context = gvContext()

  /// Lays DOT text out with an engine and renders it. Text is the one input whose API is the same in every version.
  package static func svg(from dot: String, engine: String) throws(GraphvizError) -> [UInt8] {
    lock.lock()
    defer { lock.unlock() }
    // Messages are collected and not printed. Bad input can return success, so the error count is checked too.
    agseterr(AGMAX)
    agreseterrors()
    guard let graph = agmemread(dot) else { throw lastError() }
    defer { agclose(graph) }
    guard gvLayout(context, graph, engine) == 0 else { throw lastError() }
    defer { gvFreeLayout(context, graph) }
    // `gvRenderFilename` would exit the process on a failed write.
    guard let bytes = collect({ gvRenderData(context, graph, "svg", $0, $1) }), agreseterrors() == 0 else {
      throw lastError()
    }
    return bytes
  }

  /// The length is `unsigned` before Graphviz 13 and `size_t` from then on, so its type is inferred.
  private static func collect<Length: FixedWidthInteger>(
    _ render: (UnsafeMutablePointer<UnsafeMutablePointer<CChar>?>, UnsafeMutablePointer<Length>) -> Int32
  ) -> [UInt8]? {
    var data: UnsafeMutablePointer<CChar>?
    var length: Length = 0
    guard render(&data, &length) == 0, let data else { return nil }
    defer { gvFreeRenderData(data) }
    return Array(UnsafeRawBufferPointer(start: data, count: Int(length)))
  }

  private static func lastError() -> GraphvizError {
    guard let message = aglasterr() else { return GraphvizError(cause: "it gave no reason") }
    defer { free(message) }
    return GraphvizError(cause: String(cString: message).trimmingCharacters(in: .whitespacesAndNewlines))
  }
}
