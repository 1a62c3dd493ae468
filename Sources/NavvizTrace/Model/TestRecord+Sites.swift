extension TestRecord {
  /// Passes the place of each step, frame and hop to `update`: its line, and the address that stands for a line.
  package mutating func updateSites(_ update: (inout SourceSite?, inout CodeAddress?) -> Void) {
    func updated(_ path: [Hop]) -> [Hop] {
      path.map { hop in
        var hop = hop
        if hop.site != nil || hop.address != nil { update(&hop.site, &hop.address) }
        return hop
      }
    }
    func updated(_ reference: Reference) -> Reference {
      Reference(
        from: reference.source, to: reference.target, strength: reference.strength, path: updated(reference.path))
    }
    stacks = stacks.map { frames in
      frames.map { frame in
        var frame: StackFrame = frame
        update(&frame.site, &frame.address)
        return frame
      }
    }
    func updateSites(in step: inout Step) {
      update(&step.site, &step.callAddress)
      guard step.changes.contains(where: \.mayHaveSite) else { return }
      step.changes = step.changes.map { change in
        switch change {
        case .reference(let reference): .reference(updated(reference))
        case .dereference(let reference): .dereference(updated(reference))
        case .alsoHeld(let id, let holder, let path): .alsoHeld(id, by: holder, path: updated(path))
        case .unread(let id, let path): .unread(id, path: updated(path))
        case .heldFromOutside(let id, let reference):
          .heldFromOutside(
            id,
            OutsideReference(
              path: updated(reference.path), isCertain: reference.isCertain, property: reference.property))
        default: change
        }
      }
    }
    for index in steps.indices { updateSites(in: &steps[index]) }
  }
}

extension Change {
  /// Most changes have no site, and need not be made anew.
  fileprivate var mayHaveSite: Bool {
    switch self {
    case .reference(let reference), .dereference(let reference):
      reference.path.contains { $0.site != nil || $0.address != nil }
    case .alsoHeld, .unread, .heldFromOutside: true
    default: false
    }
  }
}
