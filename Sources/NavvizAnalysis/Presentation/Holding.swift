import NavvizTrace

/// One object's hold on another, with the steps for which it lasted.
package struct Holding: Sendable {
  /// Its position among its test's.
  package let position: Int
  /// Nil for a global, a task or the like, which `path` then starts with.
  package let holder: ObjectID?
  package let target: ObjectID
  /// The fields between the two, or how a container has its screen.
  package let path: String
  package var strength: Reference.Strength = .strong
  package let firstStep: Int
  /// The first step without it.
  package var endStep: Int?
}

/// Collects the holdings of a test from its changes.
struct HoldingList {
  private struct Key: Hashable {
    let holder: ObjectID?
    let target: ObjectID
    let path: String
  }

  private(set) var holdings: [Holding] = []
  private var open: [Key: Int] = [:]
  private var positionsByObject: [ObjectID: [Int]] = [:]
  private var contents: [ObjectID: [Key]] = [:]

  /// The positions of the holdings that have begun or ended.
  var changed: Set<Int> = []

  /// - Parameter leakStep: Returns the step at which an object leaks, if it does.
  mutating func observe(_ step: Step, number: Int, leakStep: (ObjectID) -> Int?) {
    for change in step.changes {
      switch change {
      case .reference(let reference): begin(Self.key(of: reference), strength: reference.strength, at: number)
      case .dereference(let reference): end(Self.key(of: reference), at: number)
      case .layout(let id, let layout): setContents(of: id, to: layout, at: number)
      case .free(let id): endAll(of: id, at: number)
      case .heldFromOutside(let id, let reference):
        // Such a holder is looked for only at the end, and is why the object outlived its flow.
        let path: String = (reference.isCertain ? "" : "perhaps ") + Self.text(of: reference.path)
        begin(Key(holder: nil, target: id, path: path), at: min(number, leakStep(id) ?? number))
      case .twin(let id, let original):
        for holding in positionsByObject[original, default: []].map({ holdings[$0] }) where holding.holder == nil {
          begin(Key(holder: nil, target: id, path: holding.path), at: min(number, leakStep(id) ?? number))
        }
      default: break
      }
    }
  }

  private static func text(of path: [Hop]) -> String { path.map(\.label).joined(separator: " → ") }

  private static func key(of reference: Reference) -> Key {
    Key(holder: reference.source, target: reference.target, path: text(of: reference.path))
  }

  private mutating func setContents(of id: ObjectID, to layout: ContainerState, at step: Int) {
    let old: [Key] = contents[id] ?? []
    var new: [Key] = layout.children.map { Key(holder: id, target: $0, path: "contains") }
    if let modal = layout.presented { new.append(Key(holder: id, target: modal, path: "presents")) }
    let keptCount: Int = zip(old, new).prefix { $0 == $1 }.count
    for key in old[keptCount...] { end(key, at: step) }
    for key in new[keptCount...] { begin(key, at: step) }
    contents[id] = new
  }

  private mutating func begin(_ key: Key, strength: Reference.Strength = .strong, at step: Int) {
    guard open[key] == nil else { return }
    open[key] = holdings.count
    for id in [key.holder, key.target].compactMap(\.self) { positionsByObject[id, default: []].append(holdings.count) }
    changed.insert(holdings.count)
    holdings.append(
      Holding(
        position: holdings.count, holder: key.holder, target: key.target, path: key.path, strength: strength,
        firstStep: step))
  }

  private mutating func end(_ key: Key, at step: Int) {
    guard let position = open.removeValue(forKey: key) else { return }
    end(position, at: step)
  }

  private mutating func endAll(of id: ObjectID, at step: Int) {
    for position in positionsByObject.removeValue(forKey: id) ?? [] { end(position, at: step) }
  }

  private mutating func end(_ position: Int, at step: Int) {
    guard holdings[position].endStep == nil else { return }
    holdings[position].endStep = step
    changed.insert(position)
  }
}
