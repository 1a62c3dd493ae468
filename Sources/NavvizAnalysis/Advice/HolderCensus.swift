import NavvizJudge
import NavvizTrace

/// Notes at each verdict what else holds each leak, and what each leak holds. A test's teardown changes both.
struct HolderCensus {
  struct Entry {
    var otherHolds: [Hold] = []
    var cost = Cost()
  }

  /// Keeps the census linear if each leak holds the leak before it.
  private static let costObjectLimit: Int = 500
  private static let holdLimit: Int = 16

  private let judge: Judge
  private var entries: [LifecycleState: Entry] = [:]
  private var retentionCount: Int = 0
  private var replay: Replay { judge.replay }

  init(judge: Judge) {
    self.judge = judge
  }

  subscript(state: LifecycleState) -> Entry { entries[state] ?? Entry() }

  mutating func observe() {
    guard [.judge, .end, .checkpoint].contains(replay.step.action) else { return }
    let piled: [Culprit] = replay.isRunningApp ? judge.growth.judgedAtCheckpoint : judge.growth.culprits
    for culprit in judge.retentions[retentionCount...] + piled {
      add(culprit.state, heldBy: culprit.edges)
    }
    retentionCount = judge.retentions.count
    for survivor in judge.reconsidered where survivor.status.isOverdue && judge.hasVerdict(survivor.state) {
      if let hold = survivor.hold { add(survivor.state, heldBy: hold.edges) }
    }
  }

  private mutating func add(_ state: LifecycleState, heldBy edges: [ReplayedReference]) {
    guard entries[state] == nil, state.object.isAlive else { return }
    var holds: [Hold] = self.holds(on: state.object, besides: edges.last)
    // An object in the middle of the path keeps the leak too, for as long as anything else keeps that object.
    for position in edges.indices.dropFirst().reversed() where replay.isIdle(edges[position].source) {
      let rest: [ReplayedReference] = Array(edges[position...])
      holds += self.holds(on: edges[position].source, besides: edges[position - 1]).map { start in
        var hold: Hold = start
        hold.append(rest)
        hold.sharedHopCount = hold.path.count - start.path.count
        return hold
      }
    }
    entries[state] = Entry(otherHolds: holds, cost: cost(of: state.object))
  }

  private func holds(on object: ReplayedObject, besides known: ReplayedReference?) -> [Hold] {
    let further: [ReplayedReference] = object.furtherHolders.compactMap { source, path in
      source.map { ReplayedReference(source: $0, target: object, strength: .strong, path: path) }
    }
    let references: [ReplayedReference] = (object.strongIncoming + further)
      .filter { $0 != known && !$0.source.belongsToTest }.sorted { HoldingPath.isSimpler($0.path, than: $1.path) }
    let outside: [OutsideReference] =
      object.outsideHolders + object.furtherHolders.filter { $0.source == nil }.map { OutsideReference(path: $0.path) }
    let holds: [Hold] =
      references.prefix(Self.holdLimit).compactMap(hold(endingIn:))
      + outside.filter(Self.isLasting).map(Hold.init(from:))
    return holds.filter { !judge.survivors.testCode.holds(by: $0.path) }
  }

  private static func isLasting(_ holder: OutsideReference) -> Bool { holder.isCertain && holder.kind != .invalidTimer }

  /// Nil if nothing but the reference's own target, or the test, keeps its source.
  private func hold(endingIn reference: ReplayedReference) -> Hold? {
    func isStart(_ object: ReplayedObject) -> Bool {
      object === reference.target || replay[object].isActive || object.outsideHolders.contains(where: Self.isLasting)
    }
    let lead: [ReplayedReference]? =
      isStart(reference.source)
      ? [] : HoldingPath.shortest(to: reference.source, through: replay.isIdle, from: isStart)?.edges
    guard let edges: [ReplayedReference] = lead.map({ $0 + [reference] }) else { return nil }
    let start: ReplayedObject = edges[0].source
    guard start !== reference.target, !replay[start].isActive else { return Hold(along: edges) }
    var hold = Hold(from: start.outsideHolders.first(where: Self.isLasting))
    hold.append(edges)
    return hold
  }

  private func cost(of leaked: ReplayedObject) -> Cost {
    var visits: Int = 0
    let kept: Set<ReplayedObject> = ReplayedObject.reachable(from: [leaked]) { object in
      visits += 1
      let isKeptAnyway: Bool = object.role == .window || judge.survivors.isKeptOnPurpose(object)
      return visits < Self.costObjectLimit && replay.isIdle(object) && !isKeptAnyway
    }
    let footprints: [Footprint] = kept.compactMap(\.footprint)
    return Cost(
      screens: kept.count { $0.role == .screen && $0.router == nil },
      objects: max(kept.count, footprints.reduce(0) { $0 + $1.objects }),
      bytes: leaked.footprint == nil ? nil : footprints.reduce(0) { $0 + $1.bytes })
  }
}
