import CNavvizHeap

/// Turns what a search has found into the holders of each target.
struct HolderReport {
  /// Every tracked object that shares a container holds all that the container does.
  private static let trackedHolderLimit: Int = 8
  /// An object with more references to it than this is no leak of a few closures.
  private static let referenceLimit: Int = 16
  private static let hopLimit: Int = 64

  let search: BackwardSearch
  let functionNames: FunctionNames

  func holding(of target: HeapNode) -> OutsideHolding {
    guard target.counts.is_alive else { return OutsideHolding() }
    let routes = Routes(to: target)
    if let holder = systemHolder(of: target, by: routes) { return OutsideHolding(holders: [holder]) }
    let roots: [HeapNode] = routes.nodes.filter(\.isRoot)
    let tracked: [HeapNode] = roots.filter { if case .tracked = $0.kind { true } else { false } }
    let omitted: Set<UInt> = Set(tracked.dropFirst(Self.trackedHolderLimit).map(\.address))
    var holders: [OutsideHolder] = roots.filter { !omitted.contains($0.address) }.compactMap { root in
      holder(root, steps: routes.steps(from: root), target: target)
    }
    // Uncounted memory on the way from one of the system's roots has that root for its owner.
    let systemMemory: Set<UInt> = Set(
      roots.filter(Self.ownsUncountedMemory).flatMap(routes.steps).filter { $0.destination.type == nil }
        .map(\.destination.address))
    let isExplained: Bool =
      target.isExplained && routes.nodes.allSatisfy { $0.isRoot || $0.isExplained || systemMemory.contains($0.address) }
    let ownCycle: [Routes.Step] = routes.steps(from: target)
    if !holders.contains(where: \.isCertain) {
      let cycle: [Routes.Step] = ownCycle.isEmpty ? routes.cycleBeforeTarget() : ownCycle
      if let start: HeapNode = cycle.first?.edge.source {
        holders.append(holder(cycle: cycle, steps: routes.steps(from: start), isAlone: isExplained && roots.isEmpty))
      }
    }
    let isInCycle: Bool = !ownCycle.isEmpty && ownCycle.allSatisfy(\.edge.isCertain)
    return OutsideHolding(
      holders: Self.ordered(holders), isFullyExplained: isExplained, cycle: isInCycle ? Self.hops(of: ownCycle) : nil,
      holdersByReference: Self.ordered(holdersByReference(to: target)))
  }

  /// The nearest holder behind each reference to a target. Removing one reference leaves the target to the others.
  private func holdersByReference(to target: HeapNode) -> [OutsideHolder] {
    let references: [HeapEdge] = target.incoming.filter(\.isCertain)
    guard (2...Self.referenceLimit).contains(references.count) else { return [] }
    return references.compactMap { reference in
      let routes = Routes(to: target, endingIn: [reference])
      let ownCycle: [Routes.Step] = routes.steps(from: target)
      if !ownCycle.isEmpty, ownCycle.allSatisfy(\.edge.isCertain) {
        return OutsideHolder(
          kind: .tracked(target.address), hops: Self.hops(of: ownCycle), isCertain: true)
      }
      if let root: HeapNode = routes.nodes.first(where: \.isRoot) {
        return holder(root, steps: routes.steps(from: root), target: target)
      }
      let cycle: [Routes.Step] = routes.cycleBeforeTarget()
      return cycle.first.map { holder(cycle: cycle, steps: routes.steps(from: $0.edge.source), isAlone: true) }
    }
    .filter(\.isCertain)
  }

  // MARK: One holder

  private func holder(_ root: HeapNode, steps: [Routes.Step], target: HeapNode) -> OutsideHolder? {
    guard let kind: OutsideHolder.Kind = kind(of: root) else { return nil }
    var hops: [FieldHop] = Self.hops(of: steps)
    let isSystem: Bool = Self.ownsUncountedMemory(root)
    if isSystem { hops = Array(hops.drop { $0.isOfSystem }) }
    let isCertain: Bool = steps.allSatisfy { $0.edge.isCertain || isSystem && Self.entersOwnMemory($0) }
    let finder = PropertyFinder(search: search, target: target)
    return OutsideHolder(
      kind: kind, hops: hops, isCertain: isCertain,
      property: finder.property(for: root, steps: steps))
  }

  /// The nearest object of the system, if every pointer that leads to a target lies in such an object.
  private func systemHolder(of target: HeapNode, by routes: Routes) -> OutsideHolder? {
    let hasUnseenOwner: Bool = !target.hasAllCandidates || target.incoming.count < target.counts.strong
    let isAllOfSystem: Bool = routes.nodes.allSatisfy { !$0.isRoot && ($0.systemClass != nil || $0.isStorage) }
    guard !hasUnseenOwner || target.isExplained, isAllOfSystem, routes.steps(from: target).isEmpty,
      let nearest: HeapNode = routes.nodes.first(where: { $0.systemClass != nil }), let owner = nearest.systemClass
    else { return nil }
    let steps: [Routes.Step] = routes.steps(from: nearest)
    return OutsideHolder(
      kind: .system(type: owner.name, module: owner.module), hops: Self.hops(of: steps),
      isCertain: steps.allSatisfy(\.edge.isCertain))
  }

  private func holder(cycle: [Routes.Step], steps: [Routes.Step], isAlone: Bool) -> OutsideHolder {
    OutsideHolder(
      kind: .cycle(Self.hops(of: cycle)), hops: Self.hops(of: steps),
      isCertain: isAlone && (cycle + steps).allSatisfy(\.edge.isCertain))
  }

  private static func ownsUncountedMemory(_ root: HeapNode) -> Bool {
    switch root.kind {
    case .timer, .observer, .dispatch: true
    default: false
    }
  }

  /// Whether a step from one of the system's roots needs no count to confirm it. A notification center's table is in a
  /// field that cannot be read by its type, and a stale word elsewhere must not put that field in doubt.
  private static func entersOwnMemory(_ step: Routes.Step) -> Bool {
    if case .observer = step.edge.source.kind, step.destination.isStorage { return true }
    return step.destination.type == nil
  }

  private func kind(of root: HeapNode) -> OutsideHolder.Kind? {
    switch root.kind {
    case .global(let variable): .global(variable.name)
    case .tracked: .tracked(root.address)
    case .suspendedTask: .task(TaskRecord(address: root.address).describe(with: functionNames))
    case .timer: .timer(isInvalid: isInvalid(timer: root))
    case .observer: .notificationObserver
    case .dispatch: .dispatchBlock
    default: nil
    }
  }

  private func isInvalid(timer: HeapNode) -> Bool {
    TimerRecord(address: timer.address, fields: timer.type.map(search.untypedWords.fields) ?? []).isInvalid
  }

  private static func hops(of steps: [Routes.Step]) -> [FieldHop] {
    var hops: [FieldHop] = []
    for step in steps where hops.count < hopLimit {
      hops.extend(with: step.edge.hops, entering: step.edge.collection, wrapper: step.edge.wrapper)
      // A guess within untyped memory has no hop of its own.
      if step.edge.isGuess, step.edge.hops.isEmpty, !hops.isEmpty { hops[hops.count - 1].isGuessed = true }
    }
    return hops
  }

  // MARK: Order

  /// Puts what is certain first, then what is near, and lists holders that read alike once.
  private static func ordered(_ holders: [OutsideHolder]) -> [OutsideHolder] {
    let ranked: [(holder: OutsideHolder, rank: (Int, Int, Int, Int, String))] = holders.map { holder in
      (
        holder,
        (holder.isCertain ? 0 : 1, rank(of: holder.kind), doubt(about: holder), holder.hops.count, key(of: holder))
      )
    }
    var seen: Set<OutsideHolder> = []
    return ranked.sorted { $0.rank < $1.rank }.map(\.holder).filter { seen.insert($0).inserted }
  }

  /// Stale words lie mostly in the frames of tasks. A target that has a task's handle is unlikely to be such a word.
  private static func doubt(about holder: OutsideHolder) -> Int {
    guard case .task = holder.kind, !holder.isCertain, holder.property == nil else { return 0 }
    return 1
  }

  /// A holder that will let go by itself, or only on Linux does not, explains a leak least. Nor does a task with no
  /// code of the app in it, which as a rule has only a stale word.
  private static func rank(of kind: OutsideHolder.Kind) -> Int {
    switch kind {
    case .timer(isInvalid: true): 2
    case .task(let task) where task.wait == .executor || task.function == nil: 1
    default: 0
    }
  }

  private static func key(of holder: OutsideHolder) -> String {
    let name: String =
      switch holder.kind {
      case .global(let global): "a \(global.name) \(global.module)"
      case .task(let task): "b \(task.function?.name ?? "") \(task.function?.location.offset ?? 0)"
      case .timer: "c"
      case .notificationObserver: "d"
      case .dispatchBlock: "e"
      case .tracked: "f"
      case .cycle: "g"
      case .system: "h"
      }
    return "\(name) \(holder.hops.sortKey) \(holder.property ?? "")"
  }
}
