import NavvizTrace

extension ReplayedObject {
  /// Whether it is a test case, or an untracked object that built the app.
  var isTestCase: Bool { role == .root && !isRouter }
  var isPartOfSpy: Bool { isMockRouter || role == .window && router?.isMockRouter == true }
  /// Whether it belongs to the test and not to the app.
  package var belongsToTest: Bool { isTestCase || isMockRouter }

  /// An invalid timer would not hold the object on Apple's platforms, so any other holder comes first.
  var likeliestOutsideHolder: OutsideReference? {
    outsideHolders.first { $0.kind != .invalidTimer && $0.isCertain } ?? outsideHolders.first
  }

  /// Some objects, and all that they hold through the objects that can be entered.
  package static func reachable(from starts: [ReplayedObject], through canEnter: (ReplayedObject) -> Bool) -> Set<
    ReplayedObject
  > {
    var seen: Set<ReplayedObject> = Set(starts)
    var pending: [ReplayedObject] = starts
    while let object = pending.popLast() {
      pending += object.strongTargets.filter { canEnter($0) && seen.insert($0).inserted }
    }
    return seen
  }

  /// The groups of objects that all reach one another, each before the groups that it holds (Kosaraju's algorithm).
  static func components(of objects: Set<ReplayedObject>) -> [[ReplayedObject]] {
    var finished: [ReplayedObject] = []
    var seen: Set<ReplayedObject> = []
    for start in objects.sorted(by: { $0.index > $1.index }) {
      var stack: [(object: ReplayedObject, isExpanded: Bool)] = [(start, false)]
      while let (object, isExpanded) = stack.popLast() {
        if isExpanded {
          finished.append(object)
        } else if seen.insert(object).inserted {
          stack.append((object, true))
          stack += object.strongTargets.filter(objects.contains).sorted { $0.index < $1.index }.map { ($0, false) }
        }
      }
    }
    var unassigned: Set<ReplayedObject> = objects
    return finished.reversed().compactMap { start in
      guard unassigned.remove(start) != nil else { return nil }
      var group: [ReplayedObject] = [start]
      var next: Int = 0
      while next < group.count {
        group += group[next].strongIncoming.map(\.source).filter { unassigned.remove($0) != nil }
        next += 1
      }
      return group
    }
  }
}

extension Replay {
  /// Whether an object is a part of the app that is not in use.
  package func isIdle(_ object: ReplayedObject) -> Bool { !self[object].isActive && !object.belongsToTest }

  /// What a window, a reusable flow, something older than the test and perhaps the test case keep alive.
  func objectsThatMayOutliveTest(countingTestCase: Bool) -> Set<ReplayedObject> {
    let anchors: [ReplayedObject] = graph.objects.filter { object in
      guard object.isAlive, !object.isPartOfSpy else { return false }
      if object.isTestCase { return countingTestCase }
      let isWindow: Bool = object.role == .window && !object.contents.isDisconnected
      return isWindow || object.role == .root || object.isInherited || object.isReusable
    }
    return ReplayedObject.reachable(from: anchors) { !$0.isMockRouter }
  }
}

extension [Hop] {
  var hasClosure: Bool { contains(where: \.isClosure) }
  /// Whether the path's end is kept only to be called back: by a closure, or as a subscriber or a target.
  package var isSubscription: Bool { contains { $0.isClosure || $0.leadsToSubscriber } }
  /// Whether the path is only properties, with no collection and no subscription.
  var isPlain: Bool { !isSubscription && !contains(where: \.isCollection) }
  /// Whether the path is only `let` and `lazy` properties.
  var isConstant: Bool { isPlain && allSatisfy { $0.isInline || $0.mutability == .constant } }
  /// Whether the path is no subscription, and has no collection but dictionaries.
  var isKeyedCache: Bool { !isSubscription && allSatisfy { !$0.isCollection || $0.isKeyed } }
  package var isThroughFoundation: Bool { contains { $0.module == "Foundation" } }
}

extension ReplayedObject {
  /// A name that no other type has.
  package var uniqueTypeName: String { qualifiedType ?? type }

  package var module: String? { qualifiedType.map { String($0.prefix { $0 != "." }) } }
}
