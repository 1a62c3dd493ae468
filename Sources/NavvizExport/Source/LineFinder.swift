import Foundation
import NavvizTrace

/// Answers the questions that one test's leaks put to the source.
package struct LineFinder {
  /// What follows a collection's name where something is put into it.
  private static let insertion: String =
    #"[?!]?(\s*\+=|\.(append|insert|add\w*|updateValue|push)\(|\[.*\]\s*(\+?=[^=]|\.(append|insert)\())"#
  /// A call that goes on over more lines than this is not matched as one.
  private static let callLineLimit: Int = 3
  private static let awaitLineLimit: Int = 8

  private let index: SourceIndex
  private let nearby: Set<String>

  /// - Parameter nearby: The files that the test is known to have run.
  package init(index: SourceIndex, nearby: Set<String>) {
    self.index = index
    self.nearby = nearby
  }

  package func answer(_ question: SourceQuestion) -> SourceSite? {
    let parts: [SourceIndex.Excerpt] = index.parts(ofType: question.type, nearby: nearby)
    let name: String = NSRegularExpression.escapedPattern(for: question.name)
    let ownLines: [SourceSite] = parts.flatMap(\.lines)
    switch question.kind {
    case .declaration where question.name.isEmpty:
      return parts.first.map { SourceSite(file: $0.file, line: $0.block.declarationLine) }
    case .declaration:
      return declaration(of: question, in: parts)
    case .assignment:
      return first(
        of: ownLines + linesOfFunction(from: question.origin), matching: #"\b\#(name)\s*=[^=]"#,
        unless: #"\b(var|let)\s+\#(name)\b"#)
    case .store:
      if let origin = question.origin { return store(into: name, after: origin) }
      return first(of: ownLines, matching: #"\b\#(name)"# + Self.insertion) ?? storeFromOutside(into: question.name)
    case .call:
      return call(matching: question.name, in: ownLines)
        ?? registration(of: parts.first?.block.names.last, matching: question.name)
    case .methodReference:
      let methods: [String] = index.partsWithInherited(ofType: question.type, nearby: nearby).flatMap(\.methods)
        .flatMap(\.names).map(NSRegularExpression.escapedPattern)
      let body: [SourceSite] = linesOfFunction(
        from: question.origin.map { SourceSite(file: $0.file, line: $0.line + 1) })
      let pattern: String = #"[(:,=]\s*(\w+\.)?(\#(methods.joined(separator: "|")))(\((\w+:)+\))?\s*([,)}]|$)"#
      return methods.isEmpty ? nil : first(of: body, matching: pattern)
    case .suspension:
      guard let origin = question.origin else { return nil }
      let upwards: [SourceSite] = (0..<Self.awaitLineLimit).map {
        SourceSite(file: origin.file, line: origin.line - $0)
      }
      return first(of: upwards, matching: #"\bawait\b"#)
    case .weakCapture:
      return question.origin.flatMap(weakCapture(around:))
    case .viewCleanUp:
      return ViewCleanUp(of: question.name, in: parts, index: index).site
    }
  }

  private func declaration(of question: SourceQuestion, in parts: [SourceIndex.Excerpt]) -> SourceSite? {
    let isGlobal: Bool = !question.type.contains(".")
    let members: [SourceSite] =
      isGlobal
      ? index.files(containing: question.name).flatMap { file in
        Self.allLines(of: file).filter { file.outline.block(around: $0.line) == nil }
      }
      : parts.flatMap { part in
        part.lines.filter {
          $0.line == part.block.lines.lowerBound || part.outline.block(around: $0.line)?.lines == part.block.lines
        }
      }
    let name: String = NSRegularExpression.escapedPattern(for: question.name)
    let localOfOneLiner: String = #"\b(func|init)\b.*\{[^}]*\b(var|let)\s+\#(name)\b"#
    return first(of: members, matching: #"\b(var|let)\s+(\w+[^,(]*,\s*)*`?\#(name)\b"#, unless: localOfOneLiner)
  }

  /// The line that puts what is made at a line into a collection, or else that first hands it to a function which does.
  private func store(into name: String, after origin: SourceSite) -> SourceSite? {
    let lines: [SourceSite] = linesOfFunction(from: origin)
    if let direct = first(of: lines, matching: #"\b\#(name)"# + Self.insertion) { return direct }
    guard let variable = index.code(at: origin).firstMatch(of: /\b(?:let|var)\s+(\w+)/)?.1 else { return nil }
    return first(
      of: Array(lines.dropFirst()), matching: #"\w\((.*[\s,])?\#(variable)\s*[,)]"#, unless: #"\[(weak|unowned)\b"#)
  }

  /// Another type's property may have the same name, so a line counts only if it is alone or the test has run its file.
  private func storeFromOutside(into name: String) -> SourceSite? {
    let pattern: String = #"\b\#(NSRegularExpression.escapedPattern(for: name))"# + Self.insertion
    let stores: [SourceSite] = index.files(containing: name).flatMap(Self.allLines).filter {
      index.code(at: $0).contains(name) && index.code(at: $0).matches(pattern)
    }
    return stores.count == 1 ? stores[0] : stores.first { nearby.contains($0.file) }
  }

  private func weakCapture(around origin: SourceSite) -> SourceSite? {
    let isWeakClosure: (SwiftOutline.Block) -> Bool = {
      $0.lines.contains(origin.line)
        && index.code(at: SourceSite(file: origin.file, line: $0.lines.lowerBound)).contains("[weak")
    }
    guard let start = index.outline(of: origin.file)?.blocks.last(where: isWeakClosure)?.lines.lowerBound else {
      return nil
    }
    let lines: [SourceSite] = (start...origin.line).map { SourceSite(file: origin.file, line: $0) }
    return first(of: lines, matching: #"\b(let|var)\b|\bawait\b[^;]*[?!]\."#) == nil ? lines[0] : nil
  }

  private func call(matching pattern: String, in lines: [SourceSite]) -> SourceSite? {
    lines.first { site in
      let following: [String] = (0..<Self.callLineLimit).map {
        index.code(at: SourceSite(file: site.file, line: site.line + $0))
      }
      let text: String = following.joined(separator: " ")
      return text.range(of: pattern, options: .regularExpression).map {
        text[..<$0.lowerBound].count < following[0].count
      } == true
    }
  }

  /// A type is handed to a container outside its own source.
  private func registration(of type: String?, matching pattern: String) -> SourceSite? {
    guard let type else { return nil }
    let mentions: [SourceSite] = index.files(containing: type).flatMap(Self.allLines).filter {
      index.code(at: $0).range(of: #"\b\#(type)(\.self|\()"#, options: .regularExpression) != nil
    }
    return first(of: mentions, matching: pattern)
  }

  private func linesOfFunction(from origin: SourceSite?) -> [SourceSite] {
    guard let origin, let outline = index.outline(of: origin.file) else { return [] }
    let end: Int =
      outline.block(around: origin.line) { $0.kind == .function || $0.kind == .other }?.lines.upperBound ?? origin.line
    return (origin.line...end).map { SourceSite(file: origin.file, line: $0) }
  }

  private static func allLines(of file: (path: String, outline: SwiftOutline)) -> [SourceSite] {
    file.outline.lines.indices.map { SourceSite(file: file.path, line: $0 + 1) }
  }

  private func first(of lines: [SourceSite], matching pattern: String, unless exception: String? = nil) -> SourceSite? {
    lines.first { site in
      let code: String = index.code(at: site) + " "
      return code.matches(pattern) && exception.map(code.matches) != true
    }
  }
}

extension String {
  func matches(_ pattern: String) -> Bool { range(of: pattern, options: .regularExpression) != nil }
}
