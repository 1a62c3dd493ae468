/// A call in the app or its tests that led to a step.
package struct StackFrame: Hashable, Sendable {
  /// The function that made the call, as in `CatalogCoordinator.showSeller()`.
  package let function: String
  package var site: SourceSite?
  /// Where the call was made, until the tool has looked up its `site`. Only a journal has this.
  package var address: CodeAddress?

  package init(function: String, site: SourceSite? = nil, address: CodeAddress? = nil) {
    self.function = function
    self.site = site
    self.address = address
  }
}

extension TestRecord {
  /// Drops the frames that have no line to show.
  package mutating func removeFramesWithoutSites() {
    let old: [[StackFrame]] = stacks
    replaceStacks { old[$0].filter { $0.site != nil } }
  }

  /// Gives each step the frames that `frames` returns for its stack, and lists each distinct stack once.
  package mutating func replaceStacks(with frames: (Int) -> [StackFrame]) {
    stacks = []
    var positionsByOldNumber: [Int: Int?] = [:]
    var positions: [[StackFrame]: Int] = [:]
    for index in steps.indices {
      guard let old = steps[index].stack else { continue }
      if positionsByOldNumber[old] == nil {
        let new: [StackFrame] = frames(old)
        if !new.isEmpty, positions[new] == nil {
          positions[new] = stacks.count
          stacks.append(new)
        }
        positionsByOldNumber[old] = .some(positions[new])
      }
      steps[index].stack = positionsByOldNumber[old] ?? nil
    }
  }
}
