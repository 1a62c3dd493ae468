import Foundation
import NavvizTrace

/// Reads a trace. Whether its changes fit together shows when it is replayed.
package enum TraceReader {
  package static func trace(from data: Data) throws(TraceError) -> Trace {
    let data = TextEncoding.utf8(data)
    guard let first = data.first(where: { !" \t\r\n".utf8.contains($0) }) else { throw .empty }
    guard first == UInt8(ascii: "{") else { throw .foreign }
    do {
      return try JSONDecoder().decode(WireTrace.self, from: data).model
    } catch let error as TraceError {
      throw error
    } catch {
      throw .damaged(cause(of: error))
    }
  }

  private static func cause(of error: any Error) -> String {
    func place(_ context: DecodingError.Context) -> String {
      let path = context.codingPath.map { key in key.intValue.map { "[\($0)]" } ?? ".\(key.stringValue)" }.joined()
      return path.isEmpty ? "the top level" : String(path.dropFirst())
    }
    switch error as? DecodingError {
    case .keyNotFound(let key, let context): return "\(place(context)) has no \"\(key.stringValue)\""
    case .typeMismatch(_, let context), .valueNotFound(_, let context):
      return "\(place(context)) has the wrong kind of value"
    case .dataCorrupted(let context):
      let detail = (context.underlyingError as NSError?)?.userInfo[NSDebugDescriptionErrorKey] as? String
      let cause = (detail ?? context.debugDescription).trimmingCharacters(in: CharacterSet(charactersIn: "."))
      // `JSONDecoder` has one error for all three.
      return "it is cut short, is not valid JSON, or is nested more than 512 deep (\(cause))"
    default: return "it cannot be decoded"
    }
  }
}
