import NavvizTrace

extension TestRecord {
  /// Version 1 says which child is displayed only for tabs. A stack displays its top, and anything else all it holds.
  var migratedFromVersion1: TestRecord {
    var roles: [ObjectID: Role] = [:]
    var test = self
    for stepIndex in steps.indices {
      for (changeIndex, change) in steps[stepIndex].changes.enumerated() {
        if case .new(let id, let role, _, _) = change { roles[id] = role }
        guard case .layout(let id, var contents) = change, roles[id] != .container(.tabs) else { continue }
        contents.visible = roles[id] == .container(.stack) ? contents.children.suffix(1) : contents.children
        test.steps[stepIndex].changes[changeIndex] = .layout(id, contents)
      }
    }
    return test
  }
}
