import Foundation

/// Why a trace cannot be used.
package enum TraceError: Error, Equatable, CustomStringConvertible {
  case empty
  case foreign
  case newer(version: Int)
  /// A journal was written by another release's library than the tool's.
  case otherLibrary(version: Int)
  case damaged(String)
  case inconsistent(String)
  case tooLarge(String)

  package var description: String {
    let recordAgain = "Record it again with `navviz record`."
    return switch self {
    case .empty: "the file is empty. \(recordAgain)"
    case .foreign: "this is not a navviz trace. Give the trace.json that `navviz record` wrote, or its folder."
    case .newer(let version):
      "the trace has format version \(version), and this navviz reads up to version \(Trace.version). Update navviz."
    case .otherLibrary(let version):
      "the tool and the library do not match: the tests link \(version < Trace.version ? "an older" : "a newer") navviz, "
        + "which records format version \(version), and this tool takes version \(Trace.version). Use one version of "
        + "navviz for both, as `swift run navviz` does."
    case .damaged(let cause): "the trace is damaged: \(cause). \(recordAgain)"
    case .inconsistent(let cause): "the trace is inconsistent: \(cause). \(recordAgain)"
    case .tooLarge(let cause): "the trace is beyond a limit: \(cause). Record fewer or smaller tests at a time."
    }
  }
}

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

/// Undoes what editors and shells do to a text file's encoding.
package enum TextEncoding {
  /// The text as UTF-8 with no byte order mark. UTF-16 is recognised by its mark.
  package static func utf8(_ data: Data) -> Data {
    if data.starts(with: [0xEF, 0xBB, 0xBF]) { return Data(data.dropFirst(3)) }
    guard data.starts(with: [0xFF, 0xFE]) || data.starts(with: [0xFE, 0xFF]) else { return data }
    return String(data: data, encoding: .utf16).map { Data($0.utf8) } ?? data
  }
}
