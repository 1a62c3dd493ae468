import NavvizAnalysis
import NavvizTrace

extension Outcome {
  /// A pull request's comment has a size limit, and its reader less patience.
  private static let markdownLimit: Int = 25
  /// GitHub shows this many error annotations for a step, and drops the rest.
  private static let annotationLimit: Int = 10

  var markdown: String {
    let escape = Escape.markdown(_:)
    func list(_ title: String, _ items: [String]) -> [String] {
      guard !items.isEmpty else { return [] }
      let rest = items.count > Self.markdownLimit ? ["and \(items.count - Self.markdownLimit) more"] : []
      return [
        "### \(title)", (items.prefix(Self.markdownLimit) + rest).map { "- " + escape($0) }.joined(separator: "\n"),
      ]
    }
    var blocks = ["## navviz: \(verdict)", ([counts] + remarks).map(escape).joined(separator: " ")]
    for crash in report.crashes { blocks += list(crash.headline, Array(crash.lines.dropFirst())) }
    for section in sections where section.fails {
      for finding in section.findings.prefix(Self.markdownLimit) {
        let leak = finding.leak
        let paths: [String] = leak.advice.map { advice in
          let hops: [String] = advice.links.enumerated().map {
            $0 == advice.suspectLink ? "**\(escape($1.label))**" : escape($1.label)
          }
          return hops.isEmpty ? leak.pathText : (hops + [escape(leak.displayName)]).joined(separator: " → ")
        }
        let others = finding.occurrences.count > 1 ? ", and \(counted(finding.occurrences.count - 1, "more test"))" : ""
        let facts = [
          "Path: " + paths.joined(separator: "; and "), finding.cost.text.map { "Keeps: " + $0 },
          leak.places.isEmpty
            ? nil : "At: " + escape(leak.places.map { "\($0.site) (\($0.text))" }.joined(separator: "; ")),
          finding.others.isEmpty
            ? nil
            : "Also: " + escape(finding.others.prefix(Self.markdownLimit).map(\.pathWithSite).joined(separator: "; ")),
          "What: " + escape(leak.explanation), "Test: " + escape(finding.occurrences[0].summary) + others,
          finding.leak.site.map { "Source: " + escape($0.description) }, "Fix: " + Escape.markdown(sentence: leak.fix),
          "Fingerprint: `\(leak.fingerprint)` (\(leak.kind.rawValue))",
        ]
        blocks.append(
          "### \(section.title.map { "\($0.capitalizingFirst): " } ?? "")\(Escape.markdown(sentence: leak.headline))")
        blocks.append(facts.compactMap { $0.map { "- " + $0 } }.joined(separator: "\n"))
        if let excerpt = source.excerpt(at: leak.site) {
          blocks += [Self.markdown(of: excerpt), excerpt.caution.map(escape)].compactMap(\.self)
        }
      }
      blocks += list("More", section.findings.dropFirst(Self.markdownLimit).map(\.leak.headline))
    }
    for section in sections where !section.fails {
      blocks += list(
        section.title?.capitalizingFirst ?? "", section.findings.map { "\($0.leak.headline) (\($0.fingerprint))" })
    }
    blocks += list("Steps that differ", (divergences ?? []).map(\.summary)) + list("Notes", notes.map(\.message))
    return blocks.joined(separator: "\n\n") + "\n"
  }

  /// Each row starts with a line number or a bar, so no text in the source can close the fence.
  private static func markdown(of excerpt: SourceExcerpt) -> String {
    excerpt.problem.map(Escape.markdown(_:))
      ?? (["```text"] + excerpt.rows.map(\.text) + ["```"]).joined(separator: "\n")
  }

  var junit: String {
    var failures: [String: [(type: String, lines: [String], headline: String)]] = [:]
    for crash in report.crashes { failures[crash.test] = [("crash", crash.lines, crash.headline)] }
    for finding in sections.filter(\.fails).flatMap(\.findings) {
      for occurrence in finding.occurrences {
        failures[occurrence.test, default: []].append(
          (finding.leak.kind.rawValue, Self.lines(of: finding, at: occurrence), finding.leak.headline))
      }
    }
    // Strict readers require `errors` and `time`. A leak is a failure, never an error, and a trace holds no times.
    let totals: String =
      "name=\"navviz\" tests=\"\(report.verdicts.count)\" failures=\"\(failures.count)\" errors=\"0\" time=\"0\""
    var lines = ["<?xml version=\"1.0\" encoding=\"UTF-8\"?>", "<testsuites \(totals)>", "  <testsuite \(totals)>"]
    for verdict in report.verdicts {
      let name = verdict.test.name
      let opening = "    <testcase classname=\"navviz\" name=\"\(Escape.xml(name))\" time=\"0\""
      guard let found = failures[name] else {
        let reasons = verdict.notes.filter(\.kind.meansNotJudged).map(\.message).joined(separator: " ")
        let skipped = "      <skipped message=\"Not fully judged. \(Escape.xml(reasons))\"/>"
        lines += reasons.isEmpty ? [opening + "/>"] : [opening + ">", skipped, "    </testcase>"]
        continue
      }
      // Most readers show only a test's first failure, so all go into one.
      let message = found.map(\.headline).joined(separator: "; ")
      let body = found.flatMap(\.lines).map(Escape.xml).joined(separator: "\n")
      let failure = "<failure type=\"\(found[0].type)\" message=\"\(Escape.xml(message))\">\(body)</failure>"
      lines += [opening + ">", "      " + failure, "    </testcase>"]
    }
    lines.append("    <system-out>\(Escape.xml("\(counts) \(verdict)."))</system-out>")
    return (lines + ["  </testsuite>", "</testsuites>", ""]).joined(separator: "\n")
  }

  var annotations: String {
    let failing: [(finding: Finding, standing: String?)] = sections.filter(\.fails).flatMap { section in
      section.findings.map { ($0, section.title) }
    }
    var commands: [String] = report.crashes.map {
      Self.errorCommand(at: $0.site, title: "navviz: crash on going back", lines: $0.lines)
    }
    // Past the limit, the last annotation lists the findings that have none of their own.
    let room: Int = max(1, Self.annotationLimit - commands.count)
    let exceedsLimit: Bool = failing.count > room
    let annotatedCount: Int = exceedsLimit ? room - 1 : failing.count
    commands += failing.prefix(annotatedCount).map { Self.annotation(for: $0, standing: $1) }
    if exceedsLimit {
      commands.append(Self.annotation(listing: failing.dropFirst(annotatedCount).map(\.finding)))
    }
    let summary: String = ([verdict + ".", counts] + remarks).joined(separator: " ")
    commands.append("::notice title=navviz::\(Escape.annotation(summary))\n")
    return commands.joined()
  }

  private static func annotation(for finding: Finding, standing: String?) -> String {
    let title: String =
      "navviz: \(standing.map { "\($0) " } ?? "")\(finding.leak.kind.rawValue) \(finding.leak.subject)"
    return errorCommand(at: finding.leak.site, title: title, lines: lines(of: finding, at: finding.occurrences[0]))
  }

  private static func annotation(listing findings: [Finding]) -> String {
    let lines: [String] = findings.map { finding in
      "\(finding.leak.site.map { "\($0): " } ?? "")\(finding.leak.headline) [\(finding.fingerprint)]"
    }
    return errorCommand(at: nil, title: "navviz: \(counted(findings.count, "more finding"))", lines: lines)
  }

  private static func errorCommand(at site: SourceSite?, title: String, lines: [String]) -> String {
    let place: String =
      site.map { "file=\(Escape.annotation($0.file, isProperty: true)),line=\($0.line)," } ?? ""
    let body: String = lines.map { Escape.annotation($0) }.joined(separator: "%0A")
    return "::error \(place)title=\(Escape.annotation(title, isProperty: true))::\(body)\n"
  }

  private static func lines(of finding: Finding, at occurrence: Finding.Occurrence) -> [String] {
    let leak = occurrence.leak
    let own: [String] = [
      "\(leak.headline) [\(leak.fingerprint)]", leak.pathWithSite, "In \(occurrence.summary). \(leak.explanation)",
      leak.fix,
    ]
    let others: [Leak] = ([finding.leak] + finding.others).filter { $0.pathText != leak.pathText }
    let holds: [String] = leak.advice.dropFirst().map { "And \(leak.pathText(of: $0))" }
    let cost: [String] = finding.cost.text.map { ["It keeps \($0)."] } ?? []
    return own + holds + cost + leak.places.map { "\($0.site): \($0.text)" } + others.map { "Also \($0.pathWithSite)" }
  }
}

extension String {
  fileprivate var capitalizingFirst: String { prefix(1).uppercased() + dropFirst() }
}
