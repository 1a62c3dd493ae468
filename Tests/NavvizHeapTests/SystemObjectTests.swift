import Foundation
import Testing

@testable import NavvizHeap

private final class Model {
  let pattern = try? Regex("a+")
}

/// The few functions of the Objective-C runtime that navviz calls, for one class with a strong and a weak variable.
private enum StandInRuntime {
  static let viewClass: UInt = 0x7770_0000_1000
  static let strongOffset = 24
  static let weakOffset = 32

  static func function(named name: String) -> UnsafeMutableRawPointer? {
    typealias List = UnsafeMutablePointer<UInt>?
    typealias Count = UnsafeMutablePointer<UInt32>
    func pointer<Function>(_ function: Function) -> UnsafeMutableRawPointer {
      unsafeBitCast(function, to: UnsafeMutableRawPointer.self)
    }
    // A variable is its offset.
    let classes: @convention(c) (Count) -> List = { StandInRuntime.list([StandInRuntime.viewClass], $0) }
    let variables: @convention(c) (UInt, Count) -> List = { StandInRuntime.list([16, 24, 32, 40], $1) }
    let text: @convention(c) (UInt) -> UnsafePointer<UInt8> = { word in
      let name: StaticString = word == 24 ? "_target" : word == 32 ? "_delegate" : "Ticker"
      return name.utf8Start
    }
    let zero: @convention(c) (UInt) -> UInt = { _ in 0 }
    let offset: @convention(c) (UInt) -> UInt = { $0 }
    let ownership: @convention(c) (UInt, UInt) -> Int32 = { $1 == 32 ? 2 : $1 == 24 ? 1 : 3 }
    let encoding: @convention(c) (UInt) -> UnsafePointer<UInt8> = { word in
      let text: StaticString = word == 40 ? "^v" : "@"
      return text.utf8Start
    }
    return [
      "objc_copyRealizedClassList": pointer(classes), "class_copyIvarList": pointer(variables),
      "class_getName": pointer(text), "ivar_getName": pointer(text), "class_getSuperclass": pointer(zero),
      "ivar_getTypeEncoding": pointer(encoding),
      "ivar_getOffset": pointer(offset), "_class_getIvarMemoryManagement": pointer(ownership),
    ][name]
  }

  private static func list(_ items: [UInt], _ count: UnsafeMutablePointer<UInt32>) -> UnsafeMutablePointer<UInt>? {
    count.pointee = UInt32(items.count)
    let copy = malloc(items.count * 8)?.assumingMemoryBound(to: UInt.self)
    copy?.update(from: items, count: items.count)
    return copy
  }

  /// An instance with an address in one variable.
  static func instance(with address: UInt, at offset: Int) -> UnsafeMutableRawPointer? {
    let instance = calloc(1, 48)
    instance?.storeBytes(of: viewClass, as: UInt.self)
    instance?.storeBytes(of: address, toByteOffset: offset, as: UInt.self)
    return instance
  }
}

struct SystemObjectTests {
  private let heap = HeapReader()

  /// The module of a regular expression's insides is on no list of names.
  @Test func anObjectOfTheSystemIsNeverAViewModel() {
    let screen = [Model()]
    let scan = heap.scan(value: screen, to: TrackedAddresses { _ in false })
    #expect(scan.appObjects.map(\.type) == ["Model"])
  }

  /// The runtime calls both unretained, but only the first is an object.
  @Test func aPointerOrASwiftPropertyMayOwnItsValue() throws {
    let classes = try #require(ObjectiveCClasses(lookUp: StandInRuntime.function))
    classes.update()
    #expect(classes.word(at: 16, inInstanceOf: StandInRuntime.viewClass) == .notOwning)
    #expect(![.notOwning, .unknown].contains(classes.word(at: 40, inInstanceOf: StandInRuntime.viewClass)))
  }

  @Test func aClassOfAnotherImageIsToldApart() {
    #expect(HeapReader.isInSameImage(Model.self, as: HeapReader.self))
    #expect(!HeapReader.isInSameImage(NSMutableArray.self, as: HeapReader.self))
  }

  /// The holders of a model in a list of the system. A stale word of another test can have the list's address, so the
  /// tests that ask run in a process of their own.
  private func holdersOfModelInSystemList(hasUnseenOwner: Bool) throws -> [OutsideHolder.Kind] {
    let target = add(to: Unmanaged.passRetained(NSMutableArray()).takeUnretainedValue())
    let model = Unmanaged<AnyObject>.fromOpaque(try #require(UnsafeRawPointer(bitPattern: target)))
    if hasUnseenOwner { _ = model.retain() }
    return try #require(heap.outsideHolders(of: [target]) { _ in false }[target]).holders.map(\.kind)
  }

  /// Foundation boxes an object that is no `NSObject`, and the nearest holder is named.
  @Test func aSurvivorThatOnlyTheSystemHoldsIsSaidToBe() async {
    await #expect(processExitsWith: .success) {
      let holders = try SystemObjectTests().holdersOfModelInSystemList(hasUnseenOwner: false)
      #expect(holders == [.system(type: "__SwiftValue", module: "Foundation")])
    }
  }

  @Test func aFurtherOwnerThatIsNotSeenMayBeTheApps() async {
    await #expect(processExitsWith: .success) {
      let holders = try SystemObjectTests().holdersOfModelInSystemList(hasUnseenOwner: true)
      #expect(holders == [])
    }
  }

  @Test func anObjectiveCObjectsFieldsHaveNamesAndItsWeakOnesHoldNothing() throws {
    heap.table.objectiveC = ObjectiveCClasses(lookUp: StandInRuntime.function)
    let model = Unmanaged.passRetained(Model())
    defer { model.release() }
    let target = UInt(bitPattern: model.toOpaque())
    let instances = [StandInRuntime.strongOffset, StandInRuntime.weakOffset].map {
      StandInRuntime.instance(with: target, at: $0)
    }
    defer { for instance in instances { free(instance) } }
    let graph = ReferenceGraph(table: heap.table, targets: [target]) { _ in false }
    BackwardSearch(graph: graph, mayIndexHeap: true).run()
    let owners = instances.map { UInt(bitPattern: $0) }
    let edges = graph.targets[0].incoming.filter { owners.contains($0.source.address) }
    #expect(edges.map { $0.hops.map { "\($0.type).\($0.field ?? "")" } } == [["Ticker.target"]])
  }

  @Test func aClassThatIsNotRegisteredIsNeverAskedAbout() throws {
    let classes = try #require(ObjectiveCClasses(lookUp: StandInRuntime.function))
    classes.update()
    #expect(classes.word(at: StandInRuntime.weakOffset, inInstanceOf: StandInRuntime.viewClass) == .notOwning)
    #expect(classes.word(at: StandInRuntime.weakOffset, inInstanceOf: StandInRuntime.viewClass + 8) == .unknown)
  }

  @Test func optimisationIsLearntFromTheClassesOwnModule() {
    #expect(heap.isOptimised(moduleOf: Model.self) == !_isDebugAssertConfiguration())
  }

  @inline(never) private func add(to list: NSMutableArray) -> UInt {
    let model = Model()
    list.add(model)
    return UInt(bitPattern: ObjectIdentifier(model))
  }
}
