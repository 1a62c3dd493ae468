import NavvizHeap
import NavvizTrace

/// The tracked objects of every test in the process, by the words that references to them hold.
final class ObjectIndex {
  struct TypeNames {
    let plain: String
    let qualified: String
  }

  /// An unattributed coordinator that this many others have followed belongs to no test.
  private static let unattributedLimit: Int = 256

  private(set) var byAddress: [UInt: TrackedObject] = [:]
  private(set) var byWeakKey: [UInt: TrackedObject] = [:]
  private var unattributed: [TrackedObject] = []
  private var typeNames: [ObjectIdentifier: TypeNames] = [:]
  private var lastOrder: Int = 0
  /// The objects that have outlived their tests. Nothing tells when such a survivor is freed.
  private var survivors: [TrackedObject] = []
  private var survivorCountAfterPruning: Int = 0
  /// The addresses of the retired coordinators and screens, in ascending order.
  private(set) var retiredAddresses: [UInt] = []

  /// A number that is greater than every earlier order.
  func nextOrder() -> Int {
    lastOrder += 1
    RuntimeHooks.setTime(to: lastOrder)
    return lastOrder
  }

  func typeName(of object: AnyObject) -> String { names(of: object).plain }

  func names(of object: AnyObject) -> TypeNames {
    type(of: object) == StateNode.self
      ? unsafeDowncast(object, to: StateNode.self).names : names(ofType: type(of: object))
  }

  /// What a screen that is a value is called: by its type and its case, and never by its data.
  func names(ofValue value: Any) -> TypeNames {
    let names: TypeNames = names(ofType: type(of: value))
    // An object may be tracked under its own name.
    let suffix: String =
      type(of: value) is AnyClass ? ".screen" : HeapReader.caseName(ofAny: value).map { "." + $0 } ?? ""
    return TypeNames(
      plain: (names.plain + suffix).limitedForTrace, qualified: (names.qualified + suffix).limitedForTrace)
  }

  private func names(ofType type: Any.Type) -> TypeNames {
    if let known = typeNames[ObjectIdentifier(type)] { return known }
    // UIKit's classes get the same names with and without HeadlessUIKit, so that a baseline serves on both platforms.
    let qualified = HeapReader.qualifiedName(ofType: type).limitedForTrace
    let plain = _typeName(type, qualified: false).limitedForTrace
    let isUIKit =
      qualified.hasPrefix("HeadlessUIKit.") || plain.hasPrefix("UI") && qualified.hasPrefix("__C.")
      || qualified == plain
    let names = TypeNames(plain: plain, qualified: isUIKit ? "UIKit." + plain : qualified)
    typeNames[ObjectIdentifier(type)] = names
    return names
  }

  /// The object at an address, unless it has been freed and the address may be another's by now.
  func liveObject(at address: UInt) -> TrackedObject? {
    guard let tracked = byAddress[address], !tracked.handle.isFreed else { return nil }
    return tracked
  }

  func target(of reference: NonOwningReference) -> TrackedObject? {
    reference.strength == .weak ? byWeakKey[reference.key] : byAddress[reference.key]
  }

  func insert(_ tracked: TrackedObject) {
    if let old = byAddress.updateValue(tracked, forKey: tracked.address) { endRetirement(of: old) }
    byWeakKey[tracked.weakKey] = tracked
  }

  func remove(_ tracked: TrackedObject) {
    endRetirement(of: tracked)
    if byAddress[tracked.address] === tracked { byAddress[tracked.address] = nil }
    if byWeakKey[tracked.weakKey] === tracked { byWeakKey[tracked.weakKey] = nil }
  }

  /// Keeps what a test has left, and forgets the freed survivors of earlier tests whenever the list has doubled.
  func addSurvivors(_ objects: [TrackedObject]) {
    survivors += objects
    for tracked in objects where tracked.isRetired { retiredAddresses.insertInOrder(tracked.address) }
    guard survivors.count > 2 * survivorCountAfterPruning else { return }
    survivors.removeAll { tracked in
      guard tracked.handle.isFreed || byAddress[tracked.address] !== tracked else { return false }
      remove(tracked)
      tracked.recording = nil
      tracked.unlink()
      return true
    }
    survivorCountAfterPruning = survivors.count
  }

  /// Remembers a coordinator that was made where no test can be told, as in `DispatchQueue.async` under Swift Testing.
  @discardableResult
  func addUnattributed(_ object: AnyObject, role: Role, as description: CoordinatorDescription?) -> TrackedObject {
    let known = liveObject(at: address(of: object)).flatMap { $0.recording == nil ? $0 : nil }
    let tracked = known ?? TrackedObject(object, role: role, order: nextOrder())
    if unattributed.count >= 2 * Self.unattributedLimit { _ = liveUnattributed() }
    if known == nil { unattributed.append(tracked) }
    tracked.description = description
    insert(tracked)
    return tracked
  }

  var hasUnattributedRouters: Bool { liveUnattributed().contains { !$0.places.isEmpty } }

  /// The newest coordinators that are alive and that no test has claimed.
  func liveUnattributed() -> [TrackedObject] {
    guard !unattributed.isEmpty else { return [] }
    for tracked in unattributed where tracked.recording == nil && tracked.handle.isFreed { remove(tracked) }
    unattributed = unattributed.filter { $0.recording == nil && !$0.handle.isFreed }.suffix(Self.unattributedLimit)
    return unattributed
  }

  private func endRetirement(of tracked: TrackedObject) {
    guard tracked.isRetired else { return }
    tracked.isRetired = false
    retiredAddresses.removeAll { $0 == tracked.address }
  }
}

extension [UInt] {
  /// Adds an element to an array that is in ascending order.
  mutating func insertInOrder(_ element: UInt) {
    var low = 0
    var high = count
    while low < high {
      let middle = (low + high) / 2
      if self[middle] < element { low = middle + 1 } else { high = middle }
    }
    insert(element, at: low)
  }
}

extension String {
  /// Short enough for a trace to be read back.
  var limitedForTrace: String {
    utf8.count <= TraceLimits.nameLength / 2 ? self : String(unicodeScalars.prefix(TraceLimits.nameLength / 8)) + "…"
  }
}
