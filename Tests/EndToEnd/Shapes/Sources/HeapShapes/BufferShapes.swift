// A scan reads a buffer's header. It never follows a tail or a pointer, which `HolderShapes` has the backward search do.

private struct Header {
  var count: Int = 0
  var child: Target?
}

private final class HeaderBuffer: ManagedBuffer<Header, Int> {}
private final class LockBuffer<Value>: ManagedBuffer<Value, Int> {}

private final class PointerBox {
  let slot: UnsafeMutablePointer<Target> = .allocate(capacity: 1)

  deinit { slot.deallocate() }
}

func bufferShapes() -> [Shape] {
  [
    Shape("buffer's header", .strong) { t in Box(ManagedBuffer<Target, Int>.create(minimumCapacity: 1) { _ in t }) },
    Shape("closures in a buffer's header", .strong) { t in
      let buffer = ManagedBuffer<[() -> Void], Int>.create(minimumCapacity: 1) { _ in [] }
      buffer.header.append { t.run() }
      return Box(buffer)
    },
    Shape("buffer subclass's header", .strong, path: "HeaderBuffer.header Header.child") { t in
      HeaderBuffer.create(minimumCapacity: 1) { _ in Header(child: t) }
    },
    Shape("generic buffer subclass's header", .strong) { t in
      LockBuffer<[Target]>.create(minimumCapacity: 1) { _ in [t] }
    },
    Shape("removed from a buffer's tail", .nothing) { t in
      with(ManagedBuffer<Int, Target>.create(minimumCapacity: 4) { _ in 0 }) { buffer in
        buffer.withUnsafeMutablePointerToElements { $0.initialize(to: t) }
        _ = opaque(buffer).withUnsafeMutablePointerToElements { $0.deinitialize(count: 1) }
      }
    },
    Shape("removed from behind a pointer", .nothing) { t in
      with(PointerBox()) { box in
        box.slot.initialize(to: t)
        opaque(box).slot.deinitialize(count: 1)
      }
    },
  ]
}
