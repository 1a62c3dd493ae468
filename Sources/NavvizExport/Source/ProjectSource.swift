import Foundation
import NavvizAnalysis
import NavvizJudge
import NavvizTrace

/// A source file as it is shown, or why it is not.
package struct SourceFile: Codable, Equatable, Sendable {
  /// Plain text with no control characters.
  let lines: [String]?
  /// Nil if there are no lines.
  package let checksum: String?
  /// A sentence that says why there are no lines.
  let problem: String?
  /// A sentence that says that these are an earlier copy's lines.
  package var caution: String?

  /// Takes a file's text. Its line endings and a byte order mark make no difference to the checksum.
  package init(_ data: Data) {
    let text = String(decoding: TextEncoding.utf8(data), as: UTF8.self)
    let shown: [String] = text.split(omittingEmptySubsequences: false) { $0 == "\n" || $0 == "\r\n" }.map {
      Escape.visible($0.replacingOccurrences(of: "\t", with: "    "))
    }
    lines = shown.last == "" ? shown.dropLast() : shown
    checksum = stableHash(shown.joined(separator: "\n"))
    problem = nil
  }

  package init(problem: String) {
    lines = nil
    checksum = nil
    self.problem = problem
  }
}

/// A few lines around a site, or why they cannot be shown.
struct SourceExcerpt: Encodable {
  private static let contextLines: Int = 2
  private static let lineLimit: Int = 200

  /// The number of the first of the lines, and of the site's.
  private(set) var first: Int = 0
  let line: Int
  private(set) var lines: [String] = []
  private(set) var problem: String?
  let caution: String?

  init(of file: SourceFile, at site: SourceSite) {
    line = site.line
    caution = file.caution
    guard let all = file.lines, line >= 1, line <= all.count else {
      problem = file.problem ?? "\(site.file) has no line \(line)."
      return
    }
    first = max(1, line - Self.contextLines)
    lines = all[first - 1..<min(all.count, line + Self.contextLines)].map {
      $0.count > Self.lineLimit ? $0.prefix(Self.lineLimit) + "…" : $0
    }
  }

  /// The lines with their numbers, and marks under the site's, as a compiler prints them.
  var rows: [(text: String, isMark: Bool)] {
    let width: Int = String(first + lines.count - 1).count
    return zip(first..., lines).flatMap { number, text -> [(String, Bool)] in
      let label = String(repeating: " ", count: width - String(number).count) + String(number)
      let row: (String, Bool) = ("\(label) |" + (text.isEmpty ? "" : " " + text), false)
      guard number == line else { return [row] }
      let indent: Substring = text.prefix { $0 == " " }
      let marks: String = "^" + String(repeating: "~", count: max(0, text.count - indent.count - 1))
      return [row, (String(repeating: " ", count: width) + " | " + indent + marks, true)]
    }
  }
}

/// The source files that a trace names, each read when it is first needed.
package final class ProjectSource {
  package static let copyName: String = "source.js"
  private static let copyStart: String = "navvizLoaded(\"source\", "
  private static let copyEnd: String = ");\n"

  private let paths: [String]
  private let read: (_ path: String) -> SourceFile?
  private var files: [String: SourceFile?] = [:]

  /// - Parameters:
  ///   - paths: The files that a viewer should carry.
  ///   - read: Returns nil for a file of which there is nothing to say.
  package init(paths: [String] = [], read: @escaping (String) -> SourceFile? = { _ in nil }) {
    self.paths = paths
    self.read = read
  }

  var isEmpty: Bool { paths.isEmpty }
  var fileCount: Int { paths.count }

  func excerpt(at site: SourceSite?) -> SourceExcerpt? {
    site.flatMap { site in file(at: site.file).map { SourceExcerpt(of: $0, at: site) } }
  }

  /// The script in which the source travels with the viewer.
  func copy() throws -> [UInt8] {
    let all: [String: SourceFile] = paths.reduce(into: [:]) { $0[$1] = file(at: $1) }
    return Array((Self.copyStart + (try Escape.script(all.jsonText())) + Self.copyEnd).utf8)
  }

  /// The files in such a script.
  package static func files(inCopy data: Data) -> [String: SourceFile] {
    let json: Data = data.dropFirst(copyStart.utf8.count).dropLast(copyEnd.utf8.count)
    return (try? JSONDecoder().decode([String: SourceFile].self, from: json)) ?? [:]
  }

  private func file(at path: String) -> SourceFile? {
    if let known = files[path] { return known }
    let file: SourceFile? = read(path)
    files[path] = .some(file)
    return file
  }
}
