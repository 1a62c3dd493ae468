import Foundation
import NavvizTrace

/// The findings that a team has accepted, each with its reason.
package struct IgnoreList: Sendable {
  package struct Rule: Equatable, Sendable {
    /// A fingerprint, or a type name in which `*` stands for any text.
    package let pattern: String
    package let reason: String
    package let line: Int

    func matches(_ name: String) -> Bool {
      // Only `*` is special: a type's name may have brackets or a question mark.
      let escaped: String = pattern.map { #"[?\"#.contains($0) ? "\\\($0)" : String($0) }.joined()
      return fnmatch(escaped.precomposedStringWithCanonicalMapping, name.precomposedStringWithCanonicalMapping, 0) == 0
    }
  }

  package struct SyntaxError: Error, Equatable, CustomStringConvertible {
    package let line: Int
    package let description: String
  }

  package static let defaultFileName: String = ".navvizignore"
  package static let sizeLimit: Int = 1 << 20

  package private(set) var rules: [Rule] = []

  package init() {}

  /// Reads lines of a pattern and a reason, such as `PlayerCoordinator  # kept for the mini player`.
  package init(data: Data) throws(SyntaxError) {
    guard data.count <= Self.sizeLimit else {
      throw SyntaxError(line: 1, description: "the file is larger than 1 MiB, so it is hardly an ignore file")
    }
    let bytes = TextEncoding.utf8(data)
    guard !bytes.contains(0) else {
      throw SyntaxError(line: 1, description: "this is not a text file. Save it as UTF-8")
    }
    let lines = String(decoding: bytes, as: UTF8.self).split(
      omittingEmptySubsequences: false, whereSeparator: \.isNewline)
    for (index, line) in lines.enumerated() {
      let text = line.trimmingCharacters(in: .whitespaces)
      guard !text.isEmpty, !text.hasPrefix("#") else { continue }
      // The pattern ends at the first space or `#` outside the angle brackets of a generic type.
      var depth = 0
      let pattern = text.prefix { character in
        depth += character == "<" ? 1 : character == ">" ? -1 : 0
        return character != "#" && (depth > 0 || !character.isWhitespace)
      }
      let reason = text.dropFirst(pattern.count).drop { $0.isWhitespace || $0 == "#" }
      guard !reason.isEmpty else {
        throw SyntaxError(
          line: index + 1,
          description:
            "\(pattern.prefix(80)) has no reason. Write it as `\(pattern.prefix(80))  # why this is accepted`")
      }
      rules.append(Rule(pattern: String(pattern), reason: String(reason), line: index + 1))
    }
  }

  /// The default ignore file in a folder, or in the nearest folder above it within the same repository.
  package static func defaultFile(near folder: URL) -> URL? {
    var folder = folder.standardizedFileURL
    func exists(_ name: String) -> Bool {
      FileManager.default.fileExists(atPath: folder.appendingPathComponent(name).path)
    }
    while !exists(defaultFileName) {
      if exists(".git") || folder.pathComponents.count <= 1 { return nil }
      folder.deleteLastPathComponent()
    }
    return folder.appendingPathComponent(defaultFileName)
  }

  struct Matches {
    /// The rules that cover each finding, by fingerprint.
    var covering: [String: [Rule]] = [:]
    /// The rules that name findings only by an earlier release's fingerprint.
    var outdated: [(rule: Rule, findings: [Finding])] = []
  }

  /// A rule also covers what the objects it names hold, but not the leaks of a healthy object that merely has the same
  /// type.
  func matches(in findings: [Finding]) -> Matches {
    var matches = Matches()
    var byObject: [[String]: [Rule]] = [:]
    for rule in rules {
      let named: [Finding] = rule.findings(namedAmong: findings)
      for finding in named {
        matches.covering[finding.fingerprint, default: []].append(rule)
        for occurrence in finding.occurrences {
          byObject[[occurrence.test, occurrence.leak.object], default: []].append(rule)
        }
      }
      if named.contains(where: { !rule.names($0.leak) }) { matches.outdated.append((rule, named)) }
    }
    for finding in findings where matches.covering[finding.fingerprint] == nil {
      let inherited: [[Rule]?] = finding.occurrences.map { occurrence in
        occurrence.leak.holder.flatMap { byObject[[occurrence.test, $0]] }
      }
      if !inherited.contains(where: { $0 == nil }) { matches.covering[finding.fingerprint] = inherited[0] }
    }
    return matches
  }
}

extension IgnoreList.Rule {
  /// Whether the rule names a leak by its fingerprint or by a type.
  fileprivate func names(_ leak: Leak) -> Bool {
    let types: [String] = [leak.subject, leak.displayName] + leak.path.dropFirst().filter { !$0.isClosure }.map(\.type)
    return leak.fingerprint == pattern.lowercased() || types.contains(where: matches)
  }

  fileprivate func findings(namedAmong findings: [Finding]) -> [Finding] {
    let fingerprint: String = pattern.lowercased()
    let named: [Finding] = findings.filter { names($0.leak) || $0.leak.identity.earlier.likely.contains(fingerprint) }
    return named.isEmpty ? findings.filter { $0.leak.identity.earlier.possible.contains(fingerprint) } : named
  }
}
