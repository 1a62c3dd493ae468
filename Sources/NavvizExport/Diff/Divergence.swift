import NavvizAnalysis
import NavvizTrace

/// Where one test took different steps in two builds.
package struct Divergence: Sendable {
  /// A step number in each build. A number is nil where only the other build took the step.
  package struct Row: Equatable, Sendable {
    package let old: Int?
    package let new: Int?

    package init(old: Int?, new: Int?) {
      self.old = old
      self.new = new
    }
  }

  /// Steps that only one build took and that belong together, such as the push and the pop of one screen.
  package struct Difference: Equatable, Sendable {
    package var rows: [Row]
    package let summary: String
  }

  package let test: String
  package let rows: [Row]
  /// Never empty, and in the order of their first steps.
  package let differences: [Difference]

  /// Aligns the steps of two runs. Fails if they took the same steps.
  init?(old: TestRecord, new: TestRecord) {
    test = new.name
    rows = Self.align(old: old, new: new)
    var differences: [Difference] = []
    var bySubject: [String: Int] = [:]
    var previous: Int?
    for row in rows {
      guard row.old == nil || row.new == nil,
        let step = row.new.map({ new.steps[$0 - 1] }) ?? row.old.map({ old.steps[$0 - 1] })
      else {
        previous = nil
        continue
      }
      let side = row.new == nil ? "baseline" : "candidate"
      let key = step.subject.map { side + $0 }
      let index = key.flatMap { bySubject[$0] } ?? previous ?? differences.count
      if index == differences.count {
        differences.append(Difference(rows: [], summary: "only in the \(side): \(step.summary)"))
      }
      differences[index].rows.append(row)
      if let key { bySubject[key] = index }
      previous = index
    }
    guard !differences.isEmpty else { return nil }
    self.differences = differences
  }

  /// The steps at which each build stands where they first part.
  package var parting: (old: Int, new: Int) { position(at: differences[0].rows[0]) }

  /// The step of each build to show for a row: its own, or else the last that it took before.
  package func position(at row: Row) -> (old: Int, new: Int) {
    let upToRow = rows.prefix((rows.firstIndex(of: row) ?? 0) + 1)
    return (upToRow.last { $0.old != nil }?.old ?? 1, upToRow.last { $0.new != nil }?.new ?? 1)
  }

  /// Pairs the steps that say what the app did. How its objects are torn down at the end is left out.
  package static func align(old: TestRecord, new: TestRecord) -> [Row] {
    let left = signatures(of: old)
    let right = signatures(of: new)
    let edits = StepEdits(from: left.map(\.key), to: right.map(\.key))
    var rows: [Row] = []
    var leftIndex = 0
    var rightIndex = 0
    while leftIndex < left.count || rightIndex < right.count {
      let takesLeft = edits.removed.contains(leftIndex) || !edits.inserted.contains(rightIndex)
      let takesRight = !edits.removed.contains(leftIndex)
      rows.append(Row(old: takesLeft ? left[leftIndex].number : nil, new: takesRight ? right[rightIndex].number : nil))
      if takesLeft { leftIndex += 1 }
      if takesRight { rightIndex += 1 }
    }
    return rows
  }

  private static func signatures(of test: TestRecord) -> [(number: Int, key: String)] {
    let last = test.steps.lastIndex { $0.phase != .teardown && ($0.isAction || $0.wasAwaited) } ?? -1
    return test.steps.prefix(last + 1).enumerated().filter { ![.update, .checkpoint].contains($0.element.action) }
      .map { ($0.offset + 1, $0.element.summary) }
  }
}
