import NavvizTrace

extension TestRecord {
  /// The test with objects that were freed together listed by age. A dictionary or a set lets go of its elements in an
  /// order that differs from run to run.
  var withFreesInOrder: TestRecord {
    var ages: [ObjectID: Int] = [:]
    func age(_ id: ObjectID?) -> Int { id.flatMap { ages[$0] } ?? 0 }
    var test = self
    for index in steps.indices {
      for case .new(let id, _, _, _) in steps[index].changes { ages[id] = ages.count }
      let changes = steps[index].changes
      for run in Self.runs(in: changes, where: { $0.freed != nil && $1.freed != nil }) {
        test.steps[index].changes[run].sort { age($0.freed) < age($1.freed) }
      }
    }
    for run in Self.runs(in: test.steps, where: Step.freeSiblings) {
      let sorted = test.steps[run].sorted { age($0.subject) < age($1.subject) }
      // What was seen once all had gone stays with the last step.
      for (index, source) in zip(run, sorted) {
        test.steps[index].subject = source.subject
        test.steps[index].changes.replaceSubrange(..<test.steps[index].leadingFrees.count, with: source.leadingFrees)
      }
    }
    return test
  }

  /// The ranges of two or more elements in which each goes with the next.
  private static func runs<Element>(in elements: [Element], where goTogether: (Element, Element) -> Bool) -> [Range<
    Int
  >] {
    var runs: [Range<Int>] = []
    var start = 0
    for index in elements.indices where index + 1 == elements.count || !goTogether(elements[index], elements[index + 1])
    {
      if index > start { runs.append(start..<index + 1) }
      start = index + 1
    }
    return runs
  }
}

extension Change {
  fileprivate var freed: ObjectID? { if case .free(let id) = self { id } else { nil } }
}

extension Step {
  fileprivate var leadingFrees: ArraySlice<Change> { changes.prefix { $0.freed != nil } }

  /// Whether two steps free objects of one type, with nothing else in between.
  fileprivate static func freeSiblings(_ first: Step, _ second: Step) -> Bool {
    first.action == .free && second.action == .free && !first.isSettled && first.phase == second.phase
      && first.leadingFrees.count == first.changes.count && first.subject?.typeName == second.subject?.typeName
      && second.leadingFrees.contains { $0.freed == second.subject }
  }
}
