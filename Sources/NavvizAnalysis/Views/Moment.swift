import NavvizTrace

/// What there is to show of one step: the coordinator tree, the stage and the leaks.
package struct Moment: Sendable {
  package struct Flow: Equatable, Sendable {
    package let id: ObjectID
    /// The name that the app gave it, or else its type.
    package let name: String
    package let parent: ObjectID?
    /// Whether the parent only opened it, and does not hold it.
    package let isDashed: Bool
    package let isInUse: Bool
    package let isNew: Bool
    /// Whether this step freed it.
    package let isFreed: Bool
  }

  package struct Controller: Equatable, Sendable {
    package let id: ObjectID
    package let kind: ObjectKind
    package let owner: ObjectID?
    package let isNew: Bool
    package let children: [Controller]
    package let selected: Int?
    package let titles: [String]
    /// The modal above it, if there is one.
    package let presented: [Controller]
  }

  package let number: Int
  package let step: Step
  /// Oldest first. Of the leaks of one bug only the first is here.
  package let flows: [Flow]
  package let roots: [Controller]
  /// The screen that a person sees.
  package let front: ObjectID?
  /// The screens that left in this step.
  package let departed: [ObjectID]
  /// The first leak of each bug that shows at this step, and how many there are by now.
  package let leaks: [(leak: Leak, count: Int)]
}

/// What happened to one coordinator or screen, step by step.
package struct Biography: Sendable {
  package let id: ObjectID
  package let isCoordinator: Bool
  package let firstStep: Int
  package let freedStep: Int?
  package let leak: Leak?
  package let events: [(step: Int, text: String)]
}

/// A test as it is shown.
package struct Story: Sendable {
  package let test: TestRecord
  package private(set) var moments: [Moment] = []
  package private(set) var biographies: [Biography] = []

  package init(_ test: TestRecord, leaks: [Leak]) throws(TraceError) {
    self.test = test
    let replay = Replay()
    var (tally, shown) = (LeakTally(leaks), [Life]())
    var diary = Diary()
    for step in test.steps {
      try replay.advance(step)
      tally.advance(to: replay.number)
      shown += replay.effects.tracked.map { replay[$0] }
      shown.removeAll { life in
        let isGone = life.freedStep.map { $0 < replay.number } == true && !tally.leads.contains(life.entity.id)
        return isGone || !life.isActive && tally.isRepeat(life)
      }
      moments.append(Self.moment(of: replay, flows: shown, leaks: tally.current))
      diary.observe(replay)
    }
    let leaksByObject = Dictionary(leaks.map { ($0.object, $0) }) { first, _ in first }
    biographies = replay.lives.filter(\.isSubject).map { life in
      Biography(
        id: life.entity.id, isCoordinator: life.entity.isCoordinator, firstStep: life.firstStep,
        freedStep: life.freedStep, leak: leaksByObject[life.entity.id], events: diary.events[life] ?? [])
    }
  }

  private static func moment(of replay: Replay, flows: [Life], leaks: [(leak: Leak, count: Int)]) -> Moment {
    let (arrived, members) = (Set(replay.arrived), Set(flows))
    func controller(_ entity: Entity) -> Moment.Controller {
      Moment.Controller(
        id: entity.id, kind: entity.kind, owner: replay[entity].owner?.entity.id,
        isNew: arrived.contains(replay[entity]),
        children: entity.children.map(controller), selected: entity.layout.selected,
        titles: entity.layout.titles, presented: entity.presented.map { [controller($0)] } ?? [])
    }
    let roots = replay.scene.roots.filter { !$0.children.isEmpty }
    return Moment(
      number: replay.number, step: replay.step,
      flows: flows.map { life in
        let parent = [life.parent, life.opener].compactMap(\.self).first(where: members.contains)
        return Moment.Flow(
          id: life.entity.id, name: life.entity.name ?? life.entity.type, parent: parent?.entity.id,
          isDashed: parent !== life.parent, isInUse: life.isActive, isNew: life.trackedStep == replay.number,
          isFreed: !life.entity.isAlive)
      },
      roots: roots.map { controller($0) },
      front: roots.last { $0.kind == .window }.map { replay.frontScreen(of: $0).id },
      departed: replay.departed.filter { $0.entity.kind == .screen && $0.exit?.wasDropped == false }.map(\.entity.id),
      leaks: leaks)
  }
}

/// Follows which leaks show as the steps go by.
private struct LeakTally {
  private let starts: [Int: [Leak]]
  private let ends: [Int: [Leak]]
  private var order: [String] = []
  private var counts: [String: (leak: Leak, count: Int)] = [:]
  private var repeats: Set<ObjectID> = []
  /// The objects that stand for their bug.
  private(set) var leads: Set<ObjectID> = []

  init(_ leaks: [Leak]) {
    starts = Dictionary(grouping: leaks, by: \.shownAt.lowerBound)
    ends = Dictionary(grouping: leaks, by: \.shownAt.upperBound)
  }

  var current: [(leak: Leak, count: Int)] { order.compactMap { counts[$0] } }

  func isRepeat(_ life: Life) -> Bool {
    sequence(first: life, next: \.parent).contains { repeats.contains($0.entity.id) }
  }

  mutating func advance(to number: Int) {
    for leak in ends[number] ?? [] {
      counts[leak.fingerprint]?.count -= 1
      guard let entry = counts[leak.fingerprint], entry.count == 0 else { continue }
      counts[leak.fingerprint] = nil
      leads.remove(entry.leak.object)
    }
    for leak in starts[number] ?? [] {
      if !order.contains(leak.fingerprint) { order.append(leak.fingerprint) }
      if counts[leak.fingerprint] == nil { leads.insert(leak.object) } else { repeats.insert(leak.object) }
      counts[leak.fingerprint, default: (leak, 0)].count += 1
    }
  }
}

/// Collects the events of each object's life.
private struct Diary {
  private(set) var events: [Life: [(step: Int, text: String)]] = [:]
  private var relatives: [Life: Life] = [:]

  mutating func observe(_ replay: Replay) {
    func add(_ life: Life, _ text: String) { events[life, default: []].append((replay.number, text)) }
    for entity in replay.effects.tracked { add(replay[entity], "Created") }
    for life in replay.arrived where !life.entity.isCoordinator { add(life, "Shown") }
    for life in replay.started { add(life, "In use") }
    for life in replay.stage + replay.inUse + replay.effects.reparented.map({ replay[$0] }) {
      let relative = life.entity.isCoordinator ? life.parent : life.owner
      guard relative !== relatives[life] else { continue }
      let old = relatives[life]
      relatives[life] = relative
      let role = life.entity.isCoordinator ? "Child of" : "Owned by"
      add(life, relative.map { "\(role) \($0.entity.id)" } ?? "Let go by \(old?.entity.id ?? "")")
    }
    for life in replay.departed where life.entity.isAlive {
      add(life, "\(life.entity.isCoordinator ? "Finished" : "Left"): \(replay.step.summary)")
    }
    for entity in replay.effects.freed { add(replay[entity], "Freed") }
  }
}
