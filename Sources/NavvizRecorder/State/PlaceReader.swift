import NavvizHeap
import NavvizHooks
import NavvizTrace
import PortableUIKit

/// Reads a place through its key path, and tells which of its values were there before. It keeps none of them.
struct PlaceReader {
  let registry: ObjectRegistry
  let writer: any StepWriter
  let session: RecordingSession
  /// A coordinator with a later order than this is new since navigation last settled.
  let settledOrder: Int

  /// Sets the place's incoming entries. Entries that stay are the same objects as before.
  func read(_ place: StatePlace, contents: PlaceDescription.Contents, of router: AnyObject) {
    var earlier: [StateEntry.Identity: [StateEntry]] = Dictionary(grouping: place.entries.reversed(), by: \.identity)
    func keep(_ new: StateEntry, value: Any) -> StateEntry {
      let entry: StateEntry = earlier[new.identity]?.popLast() ?? new
      if let owner = place.description.owner?(router, value), owner !== router {
        entry.flow = StateEntry.Flow(coordinator: writer.coordinator(owner), evidence: nil)
      }
      return entry
    }
    switch contents {
    case .values(let values):
      place.incoming = values.compactMap(Self.unwrapped).map { keep(entry(for: $0, in: place), value: $0) }
    case .count(let count, let whole):
      let entries: [StateEntry] = (0..<max(0, count)).map { keep(unnamedEntry(in: place), value: $0) }
      if count > place.entries.count, place.kind == .stack { givePayloads(in: whole, to: entries, of: place) }
      place.incoming = entries
    case .tabs(let tabs, let selected):
      place.incoming = tabs.enumerated().map { keep(entry(forTab: $1, at: $0, in: place), value: $1) }
      place.incomingTab = selected
    }
    place.isLocked = place.description.isLocked?(router) ?? false
  }

  // MARK: Entries

  private func entry(for value: Any, in place: StatePlace) -> StateEntry {
    if place.router?.isMock == true, let controller = value as? UIViewController {
      let names: ObjectIndex.TypeNames = session.objects.names(of: controller)
      let identity = StateEntry.Identity(
        qualifiedName: "", payload: registry.trackedObject(for: controller).order, hash: nil)
      let entry = StateEntry(names: names, identity: identity, in: place)
      entry.controller = controller
      entry.isController = true
      return entry
    }
    let names: ObjectIndex.TypeNames = session.objects.names(ofValue: value)
    let scan: HeapScan = scan(value)
    let payloads = payloads(in: scan, of: place)
    let own: TrackedObject? = payloads.last { !$0.isBehindObject }?.coordinator
    let identity = StateEntry.Identity(
      qualifiedName: names.qualified, payload: own?.order, hash: own == nil ? Self.hash(of: value) : nil)
    let entry = StateEntry(names: names, identity: identity, in: place)
    entry.objects = scan.appObjects
    // An object in the value may be a wrapper that was made for its flow, or else a model that the whole app shares.
    let wrapped: TrackedObject? = payloads.last { isNewWithoutScreen($0.coordinator) }?.coordinator
    entry.flow = (own ?? wrapped).map { StateEntry.Flow(coordinator: $0, evidence: .payload) }
    return entry
  }

  private func unnamedEntry(in place: StatePlace) -> StateEntry {
    let names = ObjectIndex.TypeNames(plain: place.name, qualified: place.name)
    return StateEntry(names: names, identity: .init(qualifiedName: place.name, payload: nil, hash: nil), in: place)
  }

  private func entry(forTab tab: Any, at position: Int, in place: StatePlace) -> StateEntry {
    let names: ObjectIndex.TypeNames = session.objects.names(ofValue: tab)
    let entry = StateEntry(names: names, identity: .init(qualifiedName: "", payload: nil, hash: position), in: place)
    entry.title = HeapReader.caseName(ofAny: tab)?.limitedForTrace ?? ""
    let places: [StatePlace] = place.router?.places ?? []
    entry.stacks = places.indices.filter { places[$0].description.isOwnTab?(tab) == true }
    return entry
  }

  /// A path that cannot be read still holds its payloads, and the newest belong to its newest screens.
  private func givePayloads(in path: Any, to entries: [StateEntry], of place: StatePlace) {
    let new: [StateEntry] = entries.dropFirst(place.entries.count).filter { $0.flow == nil }
    let found: [TrackedObject] = payloads(in: scan(path), of: place).map(\.coordinator).filter(isNewWithoutScreen)
    for (entry, coordinator) in zip(new, found.suffix(new.count)) {
      entry.flow = StateEntry.Flow(coordinator: coordinator, evidence: .payload)
    }
  }

  // MARK: Values

  private func isNewWithoutScreen(_ coordinator: TrackedObject) -> Bool {
    coordinator.order > settledOrder && coordinator.screens.isEmpty
  }

  private func scan(_ value: Any) -> HeapScan {
    session.heap.scan(
      value: value, to: TrackedAddresses { [index = session.objects] in index.liveObject(at: $0) != nil })
  }

  /// The coordinators that a value keeps alive, oldest first.
  private func payloads(in scan: HeapScan, of place: StatePlace) -> [(coordinator: TrackedObject, isBehindObject: Bool)]
  {
    let index: ObjectIndex = session.objects
    return scan.references.compactMap { reference in
      guard let found = index.liveObject(at: reference.target), found.isCoordinator, found !== place.router?.tracked,
        found.role == .coordinator, let object = found.handle.object
      else { return nil }
      let isBehindObject: Bool = reference.path.hops.dropFirst().contains { !$0.isInline }
      let isOfThisTest: Bool = registry.contains(found) || found.recording?.isOpen != true
      return isOfThisTest ? (registry.trackedObject(for: object), isBehindObject) : nil
    }
    .sorted { $0.coordinator.order < $1.coordinator.order }
  }

  /// A value without the optionals and the `AnyHashable` around it.
  private static func unwrapped(_ value: Any) -> Any? {
    if let optional = value as? any AnyOptional, type(of: value) is any AnyOptional.Type {
      return optional.wrappedValue.flatMap(unwrapped)
    }
    return type(of: value) == AnyHashable.self ? (value as? AnyHashable)?.base : value
  }

  /// SwiftUI keeps a sheet up while its item has the same `id`, whatever else in it changes.
  private static func hash(of value: Any) -> Int? {
    func hashOfID(_ item: some Identifiable) -> Int { item.id.hashValue }
    if type(of: value) is AnyClass { return ObjectIdentifier(value as AnyObject).hashValue }
    if let item = value as? any Identifiable { return hashOfID(item) }
    return (value as? any Hashable)?.hashValue
  }
}

private protocol AnyOptional {
  var wrappedValue: Any? { get }
}

extension Optional: AnyOptional {
  fileprivate var wrappedValue: Any? { map { $0 } }
}
