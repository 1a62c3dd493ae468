import Observation

private struct Entry {
  var flag: Bool = true
  var child: Target?
  weak var observer: Target?
}

@available(macOS 26, *)
private final class Rack {
  var slots: InlineArray<3, Target?> = .init(repeating: nil)
  var actions: InlineArray<3, (() -> Void)?> = .init(repeating: nil)
  var entries: InlineArray<2, Entry> = .init(repeating: Entry())
  var grid: InlineArray<2, InlineArray<2, Target?>> = .init(repeating: .init(repeating: nil))
  var optional: InlineArray<2, Target>?
  var rows: [InlineArray<2, Target>] = []
  var handles: InlineArray<2, Handle> = [Handle(), Handle()]
  var numbers: InlineArray<4, UInt> = .init(repeating: 0)
  var empty: InlineArray<0, Target> = []
}

@available(macOS 26, *)
private final class SizedRack<let count: Int, Value> {
  var slots: InlineArray<count, Value?> = .init(repeating: nil)
}

@available(macOS 26, *)
@Observable private final class ObservedRack { var slots: InlineArray<2, Target?> = .init(repeating: nil) }

func inlineArrayShapes() -> [Shape] {
  guard #available(macOS 26, *) else { return [] }
  func rack(_ change: (Rack) -> Void) -> AnyObject { with(opaque(Rack()), change) }
  return [
    Shape("inline array", .strong, path: "Rack.slots(InlineArray)") { t in rack { $0.slots[2] = t } },
    Shape("inline closures", .strong, path: "Rack.actions(InlineArray) closure") { t in
      rack { $0.actions[1] = { t.run() } }
    },
    Shape("inline structs", .strong, path: "Rack.entries(InlineArray) Entry.child") { t in
      rack { $0.entries[1].child = t }
    },
    Shape("inline weak", .link) { t in rack { $0.entries[1].observer = t } },
    Shape("nested inline arrays", .strong) { t in rack { $0.grid[1][1] = t } },
    Shape("optional inline array", .strong, path: "Rack.optional(InlineArray)") { t in
      rack { $0.optional = [Target(), t] }
    },
    Shape("array of inline arrays", .strong, path: "Rack.rows(InlineArray)") { t in rack { $0.rows = [[Target(), t]] }
    },
    Shape("inline noncopyables", .strong, path: "Rack.handles(InlineArray) Handle.child") { t in
      rack { $0.handles[1].child = t }
    },
    Shape("inline numbers", .nothing) { t in rack { $0.numbers[1] = address(t) } },
    Shape("cleared inline array", .nothing) { t in
      rack {
        $0.optional = [Target(), t]
        opaque($0).optional = nil
      }
    },
    Shape("inline array of any count", .strong) { t in with(SizedRack<5, Target>()) { $0.slots[4] = t } },
    Shape("huge inline array", .strongOrUnknown) { t in with(SizedRack<5_000, Target>()) { $0.slots[4_999] = t } },
    Shape("observed inline array", .strong, path: "ObservedRack.slots(InlineArray)") { t in
      with(ObservedRack()) { $0.slots[1] = t }
    },
  ]
}
