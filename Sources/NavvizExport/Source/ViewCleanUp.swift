import Foundation
import NavvizTrace

/// Looks for a SwiftUI view that clears one property as a screen leaves. No view runs in a test, so only the source
/// tells.
struct ViewCleanUp {
  private static let modifiers: [String] = ["onDismiss:", ".onDisappear", ".onChange"]
  /// The labels under which a router's places declare a view's clean-up.
  private static let declarations: [String] = ["onDismiss:", "onPop:"]
  /// A modifier's closure is read for no more lines than this.
  private static let lineLimit: Int = 40

  private let index: SourceIndex
  /// Matches a change to the property, or the name of a method that makes one.
  private let pattern: String

  init(of property: String, in type: [SourceIndex.Excerpt], index: SourceIndex) {
    self.index = index
    let name: String = NSRegularExpression.escapedPattern(for: property)
    let change: String =
      #"\b\#(name)[?!]?(\s*=\s*(nil|\[)|\[.*\]\s*=\s*nil|\s*=.*filter|\.(remove|pop|cancel|invalidate))"#
    let methods: [String] = type.flatMap { part in
      part.methods.filter { method in method.lines.contains { part.outline[$0].matches(change) } }.flatMap(\.names)
    }
    pattern = ([change] + methods.filter { $0 != "init" }.map { #"\.\#($0)\b"# }).joined(separator: "|")
  }

  /// Nil if no view does it, or if the router has declared it, so that navviz has run it.
  var site: SourceSite? {
    let declared: [SourceSite] = uses(of: Self.declarations).filter(isInPlaces)
    return declared.isEmpty ? uses(of: Self.modifiers).first { !isInPlaces($0) } : nil
  }

  /// The lines that start with one of some labels and go on to clear the property.
  private func uses(of labels: [String]) -> [SourceSite] {
    labels.flatMap { label in
      index.files(containing: label).flatMap { path, outline in
        outline.lines.indices.map { $0 + 1 }.filter { line in
          guard let start = outline[line].range(of: label) else { return false }
          let end: Int = outline.blocks.first { $0.lines.lowerBound == line }?.lines.upperBound ?? line
          let following: [String] = outline.lines[line..<end].prefix(Self.lineLimit).map(\.self)
          return ([String(outline[line][start.lowerBound...])] + following).contains { $0.matches(pattern) }
        }
        .map { SourceSite(file: path, line: $0) }
      }
    }
  }

  /// A place has a key path where a view has a binding.
  private func isInPlaces(_ site: SourceSite) -> Bool {
    let start: String = (site.line - 2...site.line).map { index.code(at: SourceSite(file: site.file, line: $0)) }
      .joined()
    return start.matches(#"\.(sheet|cover|stack)\(\s*\\"#)
  }
}
