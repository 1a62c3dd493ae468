import NavvizAnalysis
import NavvizTrace

/// A report for a terminal or an editor. The verdict comes last, where the eye lands.
struct TextReport {
  private static let listLimit: Int = 10
  private static let testLimit: Int = 3

  let outcome: Outcome
  let style: TerminalStyle

  var text: String {
    var blocks: [[String]] = outcome.report.crashes.map(details(of:))
    for section in outcome.sections {
      if section.fails {
        blocks += section.findings.map { details(of: $0, in: section) }
      } else {
        blocks.append(
          section.findings.flatMap {
            style.paragraph([("\(section.title ?? ""):", .bold), ($0.leak.headline, nil), label(of: $0)], indent: 4)
          })
      }
    }
    blocks.append(list("Steps that differ, which fails nothing:", (outcome.divergences ?? []).map(\.summary)))
    let notes = outcome.notes.map {
      "\($0.message) (\($0.tests[0])\($0.tests.count > 1 ? " and \($0.tests.count - 1) more" : ""))"
    }
    blocks.append(list("Notes, which are no findings:", notes))
    let exits = outcome.exitCoverage.map { row in
      "\(row.coordinator): \(row.tried) of \(row.possible)\(row.untried.isEmpty ? "" : "; not tried: \(row.untried.joined(separator: ", "))")"
    }
    if outcome.divergences == nil { blocks.append(list("Exits that the tests took:", exits)) }
    let tone: TerminalStyle.Tone = outcome.fails ? .red : outcome.report.notFullyJudged.isEmpty ? .green : .bold
    let summary: [String] = (outcome.remarks + [outcome.counts]).flatMap { style.paragraph($0) }
    blocks.append(summary + style.paragraph([(outcome.verdict + ".", tone)]))
    return blocks.filter { !$0.isEmpty }.map { $0.joined(separator: "\n") + "\n" }.joined(separator: "\n")
  }

  private func label(of finding: Finding) -> TerminalStyle.Part {
    ("[\(finding.leak.kind.rawValue) \(finding.fingerprint)]", .faint)
  }

  func details(of finding: Finding, in section: Outcome.Section) -> [String] {
    let leak: Leak = finding.leak
    let place: [TerminalStyle.Part] = leak.site.map { [("\($0):", .bold)] } ?? []
    let headline: String = (section.title.map { "\($0): " } ?? "") + leak.headline
    var lines: [String] = style.paragraph(
      place + [("warning:", .red), (headline, .bold), label(of: finding)], indent: 4)
    lines += source(at: leak.site)
    for (index, advice) in leak.advice.enumerated() {
      lines += path(advice, of: leak, label: index == 0 ? "path" : "and")
    }
    lines += leak.places.flatMap { row("at", "\($0.site): \($0.text)") }
    lines += finding.others.prefix(Self.listLimit).flatMap { row("also", $0.pathWithSite) }
    lines += row("what", leak.explanation)
    if let site = leak.actionSite, site != leak.site { lines += row("", site.description) }
    if let cost = finding.cost.text { lines += row("keeps", cost) }
    lines += finding.occurrences.prefix(Self.testLimit).flatMap { row(outcome.timelineNoun, $0.summary) }
    let omitted: Int = finding.occurrences.count - Self.testLimit
    if omitted > 0 { lines += row("", "and \(counted(omitted, "more " + outcome.timelineNoun))") }
    lines += row("fix", leak.fix)
    if let path = outcome.snapshot(of: finding.occurrences[0], in: section) {
      lines.append(Self.margin("see") + style(path))
    }
    return lines
  }

  private func details(of crash: Crash) -> [String] {
    let place: [TerminalStyle.Part] = crash.site.map { [("\($0):", .bold)] } ?? []
    var lines: [String] = style.paragraph(place + [("error:", .red), (crash.headline, .bold)], indent: 4)
    lines += row("test", crash.summary)
    lines += crash.stepsBefore.enumerated().flatMap { index, step in row(index == 0 ? "after" : "", step) }
    return lines + row("fix", crash.fix)
  }

  private func row(_ label: String, _ text: String) -> [String] { style.paragraph(text, after: Self.margin(label)) }

  private static func margin(_ label: String) -> String {
    "  " + label + String(repeating: " ", count: 6 - label.count)
  }

  private func source(at site: SourceSite?) -> [String] {
    guard let excerpt = outcome.source.excerpt(at: site) else { return [] }
    if let problem = excerpt.problem { return style.paragraph(problem, after: Self.margin("code")) }
    let caution: [String] = excerpt.caution.map { style.paragraph($0, after: Self.margin("code")) } ?? []
    return excerpt.rows.map { style(style.clipped("  " + $0.text), $0.isMark ? .green : nil) } + caution
  }

  /// The path, wrapped between its hops, with marks under the suspect.
  private func path(_ advice: Advice, of leak: Leak, label: String) -> [String] {
    guard !advice.links.isEmpty else { return [Self.margin(label) + style(leak.pathText)] }
    var lines: [String] = [Self.margin(label)]
    var marks: (line: Int, text: String)?
    for (index, name) in (advice.links.map(\.label) + [leak.displayName]).map(Escape.visible).enumerated() {
      let overflows: Bool = lines[lines.count - 1].count + " → ".count + name.count > style.width ?? .max
      if index > 0, overflows {
        lines.append(Self.margin("") + "→ ")
      } else if index > 0 {
        lines[lines.count - 1] += " → "
      }
      if index == advice.suspectLink {
        let indent = String(repeating: " ", count: lines[lines.count - 1].count)
        marks = (lines.count, indent + style(String(repeating: "^", count: name.count), .red))
      }
      lines[lines.count - 1] += name
    }
    if let marks { lines.insert(marks.text, at: marks.line) }
    return lines
  }

  private func list(_ title: String, _ items: [String]) -> [String] {
    guard !items.isEmpty else { return [] }
    let rest = items.count > Self.listLimit ? ["  and \(items.count - Self.listLimit) more, in the JSON report"] : []
    return [style(title, .bold)] + items.prefix(Self.listLimit).flatMap { style.paragraph($0, after: "  - ") } + rest
  }
}
