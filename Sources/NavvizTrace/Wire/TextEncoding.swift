import Foundation

/// Undoes what editors and shells do to a text file's encoding.
package enum TextEncoding {
  /// The text as UTF-8 with no byte order mark. UTF-16 is recognised by its mark.
  package static func utf8(_ data: Data) -> Data {
    if data.starts(with: [0xEF, 0xBB, 0xBF]) { return Data(data.dropFirst(3)) }
    guard data.starts(with: [0xFF, 0xFE]) || data.starts(with: [0xFE, 0xFF]) else { return data }
    return String(data: data, encoding: .utf16).map { Data($0.utf8) } ?? data
  }
}
