import Foundation
import Synchronization

final class Analytics {
  nonisolated(unsafe) static let shared = Analytics()
  var listeners: [() -> Void] = []
  var delegate: (any Listener)?
  private let lock = NSLock()
  private var guarded: [Target] = []

  func guarding(_ targets: [Target]) { lock.withLock { guarded = targets } }
}

final class FeedCoordinator {
  static let subscriptionLine: Int = #line + 3
  @inline(never) static func subscribe(_ target: Target, times: Int) {
    let count: Int = opaque(times)
    Analytics.shared.listeners.append { use((target, count)) }
  }
}

private final class Cache {
  var entry: Target?
}

private struct Session {
  var user: String = "someone"
  var screen: Target?
}

private enum Route {
  case home
  case detail(Int, Target)
}

private enum Statics {
  nonisolated(unsafe) static var current: Target?
  nonisolated(unsafe) static var list: [Target] = []
  nonisolated(unsafe) static var set: Set<Target> = []
  nonisolated(unsafe) static var handler: (() -> Void)?
  nonisolated(unsafe) static var anything: Any?
  nonisolated(unsafe) static var listener: (any Listener)?
  nonisolated(unsafe) static var session = Session()
  nonisolated(unsafe) static var route: Route = .home
  nonisolated(unsafe) static var pair: (number: Int, target: Target?) = (1, nil)
  nonisolated(unsafe) static let cache = Cache()
  nonisolated(unsafe) static let bareCache = Cache()
  nonisolated(unsafe) static var box: Box<Target>?
  nonisolated(unsafe) static var models: [AnyObject] = []
  nonisolated(unsafe) static var storage: Storage?
  nonisolated(unsafe) static var result: Task<Target, Never>?
}

extension Target {
  nonisolated(unsafe) static var recent: [Target] = []
}

nonisolated(unsafe) private var registry: [String: Target] = [:]

/// A hand-made box, whose memory has no type that a reader could find.
final class Storage {
  let pointer: UnsafeMutablePointer<Target> = .allocate(capacity: 1)

  init(_ target: Target) { pointer.initialize(to: target) }

  deinit {
    pointer.deinitialize(count: 1)
    pointer.deallocate()
  }
}

@available(macOS 15, *)
private final class Store: Sendable {
  static let shared = Store()
  static let locked: Mutex<[Target]> = Mutex([])
  let subscribers: Mutex<[Target]> = Mutex([])
}

/// Reads a variable as it clears it, since the optimiser removes one that is only written.
@inline(never) @_optimize(none)
func reset<Value>(_ variable: inout Value, to value: Value) { variable = value }

func globalShapes() -> [Shape] { staticShapes() + singletonShapes() + mutexShapes() }

private func staticShapes() -> [Shape] {
  [
    Shape("static", "global Statics.current", path: "") { target in
      Statics.current = target
      return { reset(&Statics.current, to: nil) }
    },
    Shape("static array", "global Statics.list", path: "") { target in
      Statics.list = [Target(), target]
      return { reset(&Statics.list, to: []) }
    },
    Shape("static set", "global Statics.set") { target in
      Statics.set = [Target(), target]
      return { reset(&Statics.set, to: []) }
    },
    Shape("global dictionary", "global registry") { target in
      registry["feed"] = target
      return { reset(&registry, to: [:]) }
    },
    Shape("static in an extension", "global Target.recent") { target in
      Target.recent.append(target)
      return { reset(&Target.recent, to: []) }
    },
    Shape("static closure", "global Statics.handler", path: "closure in staticShapes()", line: #line + 1) { target in
      Statics.handler = { target.run() }
      return { reset(&Statics.handler, to: nil) }
    },
    Shape("static Any", "global Statics.anything", path: "Session.screen") { target in
      Statics.anything = Session(screen: target)
      return { reset(&Statics.anything, to: nil) }
    },
    Shape("static protocol", "global Statics.listener") { target in
      Statics.listener = target
      return { reset(&Statics.listener, to: nil) }
    },
    Shape("static struct", "global Statics.session", path: "Session.screen") { target in
      Statics.session.screen = target
      return { reset(&Statics.session, to: Session()) }
    },
    Shape("static enum", "global Statics.route") { target in
      Statics.route = .detail(1, target)
      return { reset(&Statics.route, to: .home) }
    },
    Shape("static tuple", "global Statics.pair") { target in
      Statics.pair.target = target
      return { reset(&Statics.pair.target, to: nil) }
    },
    Shape("static generic class", "global Statics.box", path: "Box<Target>.value") { target in
      Statics.box = Box(target)
      return { reset(&Statics.box, to: nil) }
    },
    Shape("deep in a long array", "global Statics.models", path: "Box<Target>.value") { target in
      Statics.models = (0..<20_000).map { Box($0) }
      Statics.models[15_000] = Box(target)
      return { reset(&Statics.models, to: []) }
    },
    Shape("deep in a long dictionary", "global registry") { target in
      for number in 0..<5_000 { registry["\(number)"] = number == 77 ? target : Target() }
      return { reset(&registry, to: [:]) }
    },
    Shape("long array with identifiers, and a screen", "global Statics.anything", "tracked") { target in
      let targets: [Target] = (0..<1_000).map { _ in Target() } + [target]
      let screen = Screen()
      screen.model = target
      let removeScreen: Removal = Tracked.add(screen)
      Statics.anything = targets.map { (ObjectIdentifier($0), $0) }
      return {
        reset(&Statics.anything, to: nil)
        removeScreen()
      }
    },
    Shape("end of a chain", "global Statics.models") { target in
      Statics.models = [target]
      for _ in 0..<40 { Statics.models[0] = Box(Statics.models[0]) }
      return { reset(&Statics.models, to: []) }
    },
    Shape("unsafe pointer", "global Statics.storage", path: "Storage.pointer?(UnsafeMutablePointer)", isCertain: false)
    { target in
      Statics.storage = Storage(target)
      return { reset(&Statics.storage, to: nil) }
    },
    Shape("result of a task", "global Statics.result") { target in
      Statics.result = Task { target }
      return { reset(&Statics.result, to: nil) }
    },
  ]
}

private func singletonShapes() -> [Shape] {
  [
    Shape(
      "singleton's closures", "global Analytics.shared",
      path: "Analytics.listeners[] closure in FeedCoordinator.subscribe(_:times:)",
      line: FeedCoordinator.subscriptionLine
    ) { target in
      FeedCoordinator.subscribe(Target(), times: 1)
      FeedCoordinator.subscribe(target, times: 2)
      return { Analytics.shared.listeners = [] }
    },
    Shape("singleton's delegate", "global Analytics.shared", path: "Analytics.delegate") { target in
      Analytics.shared.delegate = target
      return { reset(&Analytics.shared.delegate, to: nil) }
    },
    Shape("singleton's locked field", "global Analytics.shared", path: "Analytics.guarded[]") { target in
      Analytics.shared.guarding([target])
      return { opaque(Analytics.shared).guarding([]) }
    },
    Shape("singleton that a screen has too", "global Analytics.shared", mayList: ["tracked"]) { target in
      let screen = Screen()
      screen.model = Analytics.shared
      let removeScreen: Removal = Tracked.add(screen)
      Analytics.shared.delegate = target
      return {
        reset(&Analytics.shared.delegate, to: nil)
        removeScreen()
      }
    },
    Shape("private class", "global Statics.cache", path: "Cache.entry") { target in
      opaque(Statics.cache).entry = target
      return { reset(&Statics.cache.entry, to: nil) }
    },
    // In a release build this object has no header, and so its field has no name.
    Shape("object that is never passed on", "global Statics.bareCache", path: isDebugBuild ? "Cache.entry" : nil) {
      target in
      Statics.bareCache.entry = target
      return { reset(&Statics.bareCache.entry, to: nil) }
    },
    Shape("global and cycle", "global Statics.list", isInCycle: true) { target in
      Statics.list = [target]
      target.onChange = { target.run() }
      return { [weak target] in
        target?.onChange = nil
        reset(&Statics.list, to: [])
      }
    },
  ]
}

private func mutexShapes() -> [Shape] {
  guard #available(macOS 15, *) else { return [] }
  return [
    Shape("Mutex field", "global Store.shared") { target in
      Store.shared.subscribers.withLock { $0.append(target) }
      return { Store.shared.subscribers.withLock { reset(&$0, to: []) } }
    },
    Shape("static Mutex", "global Store.locked") { target in
      Store.locked.withLock { $0.append(target) }
      return { Store.locked.withLock { reset(&$0, to: []) } }
    },
  ]
}
