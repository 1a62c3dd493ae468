import Foundation

private enum Services {
  nonisolated(unsafe) static var current: AnyObject?
  nonisolated(unsafe) static var list: [Target] = []
}

private let service: String = "global Services.current"

/// Elements in a buffer's tail, with their count for a header.
private final class Stack<Element>: ManagedBuffer<Int, Element> {
  static func make() -> Stack { unsafeDowncast(create(minimumCapacity: 8) { _ in 0 }, to: Stack.self) }

  @inline(never) func push(_ element: Element) {
    withUnsafeMutablePointers { count, elements in
      (elements + count.pointee).initialize(to: element)
      count.pointee += 1
    }
  }

  @inline(never) func removeAll() {
    withUnsafeMutablePointers { count, elements in
      elements.deinitialize(count: count.pointee)
      count.pointee = 0
    }
  }

  deinit { removeAll() }
}

private struct RingHeader {
  var start: Int = 3
  var count: Int = 0
}

/// A ring with one element, which is not its first.
private final class Ring: ManagedBuffer<RingHeader, Target> {
  static func make(_ target: Target) -> Ring {
    let ring: Ring = unsafeDowncast(create(minimumCapacity: 8) { _ in RingHeader(count: 1) }, to: Ring.self)
    ring.withUnsafeMutablePointers { ($1 + $0.pointee.start).initialize(to: target) }
    return ring
  }

  @inline(never) func removeAll() {
    withUnsafeMutablePointers { header, elements in
      (elements + header.pointee.start).deinitialize(count: header.pointee.count)
      header.pointee.count = 0
    }
  }

  deinit { removeAll() }
}

private final class Service {
  let buffer: AnyObject
  init(_ buffer: AnyObject) { self.buffer = buffer }
}

private final class PointerBox<Value> {
  let slot: UnsafeMutablePointer<Value> = .allocate(capacity: 1)
  private var count: Int = 0

  init() {}

  init(_ value: Value) {
    slot.initialize(to: value)
    count = 1
  }

  @inline(never) func clear() {
    slot.deinitialize(count: count)
    count = 0
  }

  deinit {
    clear()
    slot.deallocate()
  }
}

private struct UniquePointer: ~Copyable {
  let flag: Bool = true
  let slot: UnsafeMutablePointer<[Target]> = .allocate(capacity: 1)

  init(_ target: Target) { slot.initialize(to: [target]) }

  deinit {
    slot.deinitialize(count: 1)
    slot.deallocate()
  }
}

private final class UniqueOwner {
  let unique: UniquePointer
  init(_ target: Target) { unique = UniquePointer(target) }
}

private struct Handle: ~Copyable { var child: Target? }
private final class HandleOwner { var handle: Handle = .init() }
private final class Borrower<Value> { var slot: UnsafeMutablePointer<Value>? }

private struct Visit {
  let identifier: ObjectIdentifier
  let name: String
}

private enum Message {
  case text(String)
  case anything(Any)
  case action(() -> Void)
}

/// Holders in memory that the app manages by hand, and what such memory has that holds nothing.
func manualShapes() -> [Shape] { heldShapes() + staleShapes() + uninitializedShapes() + danglingShapes() }

private func keep(_ object: AnyObject) -> Removal {
  Services.current = object
  return { reset(&Services.current, to: nil) }
}

private func stack<Element>(_ elements: Element...) -> Stack<Element> {
  let stack: Stack<Element> = .make()
  for element in elements { stack.push(element) }
  return stack
}

private func held(_ name: String, path: String? = nil, by make: @escaping (Target) -> AnyObject) -> Shape {
  var shape = Shape(name, service, path: path) { keep(make($0)) }
  shape.needsHeapIndex = true
  return shape
}

private func heldShapes() -> [Shape] {
  [
    held("buffer's tail", path: "Service.buffer?(ManagedBuffer)") { Service(stack(Target(), $0)) },
    held("closure in a buffer's tail") { target in Service(stack({}, { target.run() })) },
    held("enum in a buffer's tail") { Service(stack(Message.text("first"), .anything($0))) },
    held("ring", path: "Service.buffer?(ManagedBuffer)") { Service(Ring.make($0)) },
    held("array behind a pointer", path: "PointerBox<Array<Target>>.slot[]?(UnsafeMutablePointer)") {
      PointerBox([$0])
    },
    held("closures behind a pointer") { target in PointerBox([{ target.run() }]) },
    held("pointer in a noncopyable", path: "UniqueOwner.unique[]?(UnsafeMutablePointer)", by: UniqueOwner.init),
    Shape("screen's buffer", "tracked", path: "Screen.model?(ManagedBuffer)") { target in
      let screen = Screen()
      screen.model = stack(target)
      return Tracked.add(screen)
    },
    Shape("noncopyable", service, path: "HandleOwner.handle(noncopyable) Handle.child") { target in
      let owner: HandleOwner = opaque(HandleOwner())
      owner.handle.child = target
      return keep(owner)
    },
  ]
}

private func staleShapes() -> [Shape] {
  [
    unseen("unseen, beside an emptied buffer") { target in
      let stack: Stack<Target> = stack(target)
      stack.removeAll()
      return keep(stack)
    },
    unseen("unseen, beside an emptied ring") { target in
      let ring: Ring = .make(target)
      ring.removeAll()
      return keep(ring)
    },
    unseen("unseen, beside an emptied pointer") { target in
      let box = PointerBox(target)
      box.clear()
      return keep(box)
    },
    unseen("unseen, beside numbers in a buffer", decoy: service) { keep(stack(address($0))) },
    unseen("unseen, beside an identifier in a buffer", decoy: service) {
      keep(stack(Visit(identifier: ObjectIdentifier($0), name: "feed")))
    },
    unseen("unseen, beside an identifier behind a pointer", decoy: service) {
      keep(PointerBox(Visit(identifier: ObjectIdentifier($0), name: "feed")))
    },
    Shape("array that was moved from behind a pointer", "global Services.list") { target in
      let box = PointerBox([target])
      Services.list = box.slot.pointee
      box.clear()
      let removeBox: Removal = keep(box)
      return {
        removeBox()
        reset(&Services.list, to: [])
      }
    },
  ]
}

/// Fills memory as an earlier user might have left it: with the target's address among words that lead nowhere.
private func litter<Value>(_ memory: UnsafeMutablePointer<Value>, count: Int, with target: Target) {
  let words: [UInt] = [address(target), .max, address(target), 1 << 40, 0x1008, address(target), address(target)]
  for index in 0..<count * MemoryLayout<Value>.stride / 8 {
    UnsafeMutableRawPointer(memory).storeBytes(of: words[index % words.count], toByteOffset: index * 8, as: UInt.self)
  }
}

private func uninitializedShapes() -> [Shape] {
  [
    unseen("unseen, beside an uninitialized tail") { target in
      let stack: Stack<Message> = .make()
      stack.withUnsafeMutablePointerToElements { litter($0, count: 8, with: target) }
      return keep(stack)
    },
    unseen("unseen, beside an uninitialized pointee") { target in
      let box = PointerBox<(Target, Any, Message)>()
      litter(box.slot, count: 1, with: target)
      return keep(box)
    },
  ]
}

private func danglingShapes() -> [Shape] {
  [
    unseen("unseen, beside a pointer to freed memory") { target in
      let borrower = Borrower<(Int, Int, Int, Target)>()
      borrower.slot = opaque(PointerBox((1, 2, 3, target))).slot
      return keep(borrower)
    },
    unseen("unseen, beside a pointer to memory that an object has now", decoy: service) { target in
      let borrower = Borrower<Target>()
      borrower.slot = UnsafeMutablePointer(bitPattern: address(target))
      return keep(borrower)
    },
    unseen("unseen, beside a pointer to no memory", decoy: service) { _ in
      let borrower = Borrower<[Target]>()
      borrower.slot = UnsafeMutablePointer(bitPattern: 1 << 40)
      return keep(borrower)
    },
  ]
}
