import NavvizAnalysis
import NavvizTrace

/// Gives each coordinator of a test one place for its whole life.
///
/// A place is a slot under the slot of the coordinator's first parent. Coordinators that are never alive together share
/// a slot, so the tree stays small however long the test is, and nothing moves from step to step.
struct TreeLayout {
  struct Node {
    let rect: Rect
    /// The slot's number, which gives the letter.
    let number: Int
    let color: Color
  }

  private final class Slot {
    var children: [Slot] = []
    var busyUntil: Int = -1
    var depth: Int = 0
    var breadth: Double = 0
    var number: Int = 0
  }

  /// Coordinators beyond this many slots are counted and not drawn.
  static let slotLimit: Int = 150
  /// With more leaves than this the tree grows to the right, since names are wider than they are tall.
  private static let uprightLeafLimit: Int = 5

  private(set) var places: [ObjectID: Node] = [:]
  private(set) var width: Int = 0
  private(set) var height: Int = 0
  private(set) var isUpright: Bool = true

  /// Lays out for a series of beats, each the snapshots that are shown together.
  init(beats: [[StepSnapshot]], cardWidth: Int, palette: Palette) {
    var spans: [ObjectID: (first: Int, last: Int, order: Int, parent: ObjectID?)] = [:]
    for (index, beat) in beats.enumerated() {
      for flow in beat.lazy.flatMap(\.flows) {
        let old = spans[flow.id] ?? (index, index, spans.count, nil)
        spans[flow.id] = (old.first, index, old.order, old.parent ?? flow.parent)
      }
    }
    func depth(_ id: ObjectID) -> Int {
      sequence(first: id) { spans[$0]?.parent }.prefix(Self.slotLimit).count { _ in true }
    }

    let root = Slot()
    var slots: [ObjectID: Slot] = [:]
    var slotCount: Int = 0
    for (id, span, _) in spans.map({ ($0.key, $0.value, depth($0.key)) }).sorted(by: {
      ($0.2, $0.1.order) < ($1.2, $1.1.order)
    }) {
      let parent = span.parent.flatMap { slots[$0] } ?? root
      var slot = parent.children.first { $0.busyUntil < span.first }
      if slot == nil, slotCount < Self.slotLimit {
        parent.children.append(Slot())
        slot = parent.children.last
        slotCount += 1
      }
      slot?.busyUntil = span.last
      slots[id] = slot
    }

    var leaves = 0
    func spread(_ slot: Slot, depth: Int) {
      for child in slot.children { spread(child, depth: depth + 1) }
      slot.depth = depth
      if let first = slot.children.first, let last = slot.children.last {
        slot.breadth = (first.breadth + last.breadth) / 2
      } else {
        slot.breadth = Double(leaves)
        leaves += 1
      }
    }
    for slot in root.children { spread(slot, depth: 0) }
    var queue: [Slot] = root.children
    var next: Int = 0
    while next < queue.count {
      queue[next].number = next
      queue += queue[next].children
      next += 1
    }

    isUpright = leaves <= Self.uprightLeafLimit
    let pitch = isUpright ? Point(x: cardWidth + 14, y: 68) : Point(x: cardWidth + 32, y: 54)
    for (id, slot) in slots {
      let across: Double = isUpright ? slot.breadth : Double(slot.depth)
      let down: Double = isUpright ? Double(slot.depth) : slot.breadth
      let rect = Rect(
        x: Int(across * Double(pitch.x)), y: Int(down * Double(pitch.y)), width: cardWidth, height: Card.height)
      places[id] = Node(rect: rect, number: slot.number, color: palette.color(ofType: id.typeName))
    }
    width = places.values.map(\.rect.maxX).max() ?? 0
    height = (places.values.map(\.rect.maxY).max() ?? 0) + 20
  }
}
