import NavvizTrace

extension Leak {
  /// The position in the path of the reference that is most likely at fault, among those that the team can change.
  package var suspectIndex: Int? {
    guard !path.isEmpty else { return nil }
    if let link = path.firstIndex(where: \.isPresentation) { return link }
    let usual = outside == nil ? usualSuspect : usualSuspectFromOutside
    if isInTypeEraser(usual) || !isInApp(path[usual]) {
      let changeable = path.indices.filter { isInApp(path[$0]) && !isInTypeEraser($0) && path[$0].holder == nil }
      return changeable.last { path[$0].isClosure } ?? changeable.last { $0 < usual } ?? changeable.first ?? usual
    }
    return usual
  }

  /// The line that most likely needs to change: the capture or the `await`, or else where its flow was made and shown.
  package var site: SourceSite? {
    // A reference to an object that went too soon is rightly weak. The fault is where nothing was made to keep it.
    guard kind != .releasedEarly else { return openingSite ?? actionSite }
    let lastClosure: SourceSite? = path.last { $0.site != nil && isInApp($0) }?.site
    let capture: SourceSite? = suspectIndex.flatMap { path[$0].site } ?? (outside == nil ? nil : lastClosure)
    return capture ?? openingSite ?? lastClosure ?? actionSite
  }

  private var usualSuspect: Int {
    let isScreenHeldByItsCoordinator =
      isScreenOwned && path.last?.isClosure == false && !path.contains(where: \.isUIKit)
    if isCycle, isScreenHeldByItsCoordinator { return 0 }
    if kind == .retained, let closure = path.indices.last(where: { path[$0].isClosure && !isInTypeEraser($0) }) {
      return closure
    }
    if kind == .retained, let erased = path.lastIndex(where: \.isClosure) { return erased }
    if kind == .orphaned || kind == .accumulating, let list = path.lastIndex(where: \.isAppCollection) { return list }
    // In a cycle through a stack, the mistake is to hold the stack.
    if let stack = path.firstIndex(where: \.isUIKit), stack > 0, path[stack].isCollection { return stack - 1 }
    return path.count - 1
  }

  private var usualSuspectFromOutside: Int {
    if outside?.kind?.isTask == true { return 0 }
    return path.lastIndex(where: \.isClosure) ?? path.lastIndex(where: \.isAppCollection) ?? path.lastIndex {
      !$0.isUIKit
    } ?? 0
  }

  /// A type eraser is made to hold its subject. The reference that can change is the one to the eraser.
  private func isInTypeEraser(_ index: Int) -> Bool {
    path[index].isInTypeEraser || path[index].isClosure && index > 0 && path[index - 1].isInTypeEraser
  }

  /// A list that a library's base class declares counts as the app's, which must empty it.
  private func isInApp(_ hop: Hop) -> Bool {
    guard !hop.isUIKit else { return path.allSatisfy(\.isUIKit) }
    guard let module = hop.module, hop.holder == nil else { return true }
    return appModules.contains(module) || hop.isCollection && (kind != .retained || hop.declaringType != hop.type)
  }
}
