import NavvizHeap
import NavvizSelfTest
import NavvizTrace

/// What a search has found of the holders outside an app's objects, such as a global, a task or a timer, as changes.
struct OutsideSearch {
  /// Of more holders of one object than this, only the likeliest are written.
  private static let holderLimit: Int = 3
  private static let furtherHolderLimit: Int = 6

  let holdings: [UInt: OutsideHolding]
  /// A holder that one of these mechanisms has recognised may be wrong, and is left out.
  let failed: Set<Mechanism>
  let paths: PathTable
  let index: ObjectIndex

  /// What was found of one target, apart from the references that the trace has already.
  func changes(for target: SearchTarget, in recording: TestRecording) -> [Change] {
    let holding: OutsideHolding = holdings[target.address] ?? OutsideHolding()
    let changes: [Change] = holding.holders.filter(isTrusted).compactMap { holder in
      switch holder.kind {
      case .tracked(let address):
        guard let source = index.liveObject(at: address), source.recording === recording, !holder.hops.isEmpty else {
          return nil
        }
        if let tracked = target.tracked, source.holds(tracked) { return nil }
        guard holder.isCertain else { return .heldFromOutside(target.id, reference(from: holder)) }
        return .reference(Reference(from: source.id, to: target.id, path: holder.hops.map(paths.hop(for:))))
      case .cycle where target.tracked == nil && holding.cycle != nil:
        // No scan starts at a dependent, so only a search sees its cycle.
        return holding.cycle.map {
          .reference(Reference(from: target.id, to: target.id, path: $0.map(paths.hop(for:))))
        }
      default:
        return .heldFromOutside(target.id, reference(from: holder))
      }
    }
    let further: [Change] = holding.holdersByReference.filter(isTrusted).compactMap {
      change(forFurther: $0, of: target, in: recording)
    }
    return Array(changes.prefix(Self.holderLimit) + further.prefix(Self.furtherHolderLimit))
  }

  /// A walk forward finds cycles too, with no index.
  private func isTrusted(_ holder: OutsideHolder) -> Bool {
    holder.kind.mechanism.map { $0 == .heapIndex || !failed.contains($0) } ?? true
  }

  private func change(forFurther holder: OutsideHolder, of target: SearchTarget, in recording: TestRecording) -> Change?
  {
    guard case .tracked(let address) = holder.kind else {
      return .alsoHeld(target.id, by: nil, path: reference(from: holder).path)
    }
    let source: TrackedObject? = index.liveObject(at: address).flatMap { $0.recording === recording ? $0 : nil }
    guard let id: ObjectID = address == target.address ? target.id : source?.id, !holder.hops.isEmpty else {
      return nil
    }
    let path: [Hop] = holder.hops.map(paths.hop(for:))
    let isInTrace: Bool =
      source?.references.all.contains { $0.target === target.tracked && $0.path.hops == path } == true
    return isInTrace ? nil : .alsoHeld(target.id, by: id, path: path)
  }

  private func reference(from holder: OutsideHolder) -> OutsideReference {
    let start = Self.hop(for: holder.kind).map { [$0] } ?? []
    var hops = holder.hops
    // A cycle that the object is not part of is walked once round, since the reference to break is on it.
    if case .cycle(let round) = holder.kind, round != hops { hops = round + hops }
    return OutsideReference(
      path: start + hops.map(paths.hop(for:)), isCertain: holder.isCertain, property: holder.property)
  }

  private static func hop(for kind: OutsideHolder.Kind) -> Hop? {
    switch kind {
    case .global(let global):
      let name = "\(global.isStatic ? "static" : "global") \(global.name)".limitedForTrace
      return Hop(name, nil, isCollection: global.isCollection, holder: .global, scope: global.module)
    case .task(let task):
      let name = task.function.map { "Task in \($0.name)".limitedForTrace } ?? "Task"
      var hop = Hop(name, nil, holder: holderKind(of: task), scope: task.function?.module)
      hop.address = task.function.map { CodeAddress($0.location) }
      return hop
    case .timer(let isInvalid): return Hop("Timer", nil, holder: isInvalid ? .invalidTimer : .timer)
    case .notificationObserver: return Hop("NotificationCenter observer", nil, holder: .observer)
    case .dispatchBlock: return Hop("dispatch block", nil, holder: .dispatchBlock)
    case .cycle: return Hop("cycle", nil, holder: .cycle)
    case .system(let type, let module): return Hop(type.limitedForTrace, nil, holder: .system, scope: module)
    case .tracked: return nil
    }
  }

  private static func holderKind(of task: SuspendedTask) -> HolderKind {
    switch task.wait {
    case .stream: .streamTask
    case .sleep: .sleepingTask
    case .continuation: .continuationTask
    case .otherTask, .executor, .unknown: .task
    }
  }
}
