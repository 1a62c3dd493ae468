private final class Listener {
  var action: (() -> Void)?
  init(_ action: @escaping () -> Void) { self.action = action }
}

@available(macOS 14, *)
private final class PackFlow<each Value> {
  let values: (repeat each Value)
  var action: (() -> Void)?
  init(_ values: repeat each Value) { self.values = (repeat each values) }
}

// A specialised function would capture a plain tuple.
@inline(never) @_semantics("optimize.sil.specialize.generic.never")
private func keep<each Value>(_ value: repeat each Value) -> Listener { Listener { use((repeat each value)) } }

@inline(never) @_semantics("optimize.sil.specialize.generic.never")
private func keep<each Value: Hashable>(hashable value: repeat each Value) -> Listener {
  Listener { use((repeat (each value).hashValue)) }
}

@inline(never) @_semantics("optimize.sil.specialize.generic.never")
private func keep<Last, each Value>(first: Target?, _ value: repeat each Value, last: Last) -> Listener {
  Listener {
    use(first)
    use((repeat each value))
    use(last)
  }
}

@inline(never) @_semantics("optimize.sil.specialize.generic.never")
private func keep<each Value>(lists: repeat [each Value]) -> Listener { Listener { use((repeat each lists)) } }

@inline(never) @_semantics("optimize.sil.specialize.generic.never")
private func keep<each Left, each Right>(left: repeat each Left, right: repeat each Right) -> Listener {
  Listener {
    use((repeat each left))
    use((repeat each right))
  }
}

func packShapes() -> [Shape] {
  guard #available(macOS 14, *) else { return [] }
  let path: String = "Listener.action closure(pack)"
  return [
    Shape("captured pack", .strong, path: path) { keep(true, $0, "text") },
    Shape("pack of one", .strong, path: path) { keep($0) },
    Shape("aligned pack", .strong) { keep(true, SIMD4<Float>(), $0) },
    Shape("pack with a metatype", .strong) { keep(Int.self, $0) },
    Shape("closure in a pack", .strong, path: path) { t in keep(1, { t.run() }) },
    Shape("weak closure in a pack", .link) { t in keep(1, { [weak t] in use(t) }) },
    Shape("address in a pack", .nothing) { keep(Target(), address($0), ObjectIdentifier($0)) },
    Shape("constrained pack", .strong) { keep(hashable: 1, $0) },
    Shape("before a pack", .strong, path: "Listener.action closure") { keep(first: $0, 1, 2, last: 3) },
    Shape("after a pack", .strong, path: path) { keep(first: nil, "text", true, last: $0) },
    Shape("after an empty pack", .strong) { keep(first: nil, last: $0) },
    Shape("pack of arrays", .strong) { keep(lists: [1], [$0]) },
    Shape("two packs", .strong) { keep(left: 1, true, "text", right: true, $0) },
    Shape("beside a stored pack", .strong) { t in with(PackFlow(1, "text", [2.0])) { $0.action = { t.run() } } },
    Shape("captured class with a pack", .strong) { t in
      let flow = opaque(PackFlow(1, "text"))
      return Listener { use((flow, t)) }
    },
  ]
}
