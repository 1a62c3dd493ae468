import Foundation
import NavvizHeap
import NavvizTrace

/// One object in each kind of outside holder, which a search must find there.
package final class HolderPlants: @unchecked Sendable {
  /// Holds an object and itself, and so is found only by an index of the heap.
  private final class Ring {
    var members: [AnyObject] = []
  }

  nonisolated(unsafe) private static var global: [SwiftPlant] = []

  private var addresses: [Mechanism: UInt] = [:]
  private var uprootings: [() -> Void] = []
  private let taskHasBegun = DispatchSemaphore(value: 0)
  /// Written by the task before it signals.
  private var readsTaskStatus: Bool?

  /// Plants the task, which needs time to begin. By the first search, every thread may be waiting for the recorder.
  package init() {
    let (events, continuation) = AsyncStream<Void>.makeStream()
    Task.detached { [plant = plant(for: .tasks), weak self] in
      let ended: Task<Void, Never> = Task.detached {}
      await ended.value
      self?.readsTaskStatus = HeapReader.seesCurrentTaskRunning == true && HeapReader.seesAsComplete(ended)
      self?.taskHasBegun.signal()
      for await _ in events {}
      withExtendedLifetime(plant) {}
    }
    uprootings.append { continuation.finish() }
  }

  /// The objects to search for. The first call plants the rest of them, and none is scheduled to do anything.
  package func targets() -> [UInt] {
    if addresses[.heapIndex] == nil {
      plantCycle()
      plantTimer()
      plantObserver()
      plantDispatchBlock()
      waitForTask()
    }
    return addresses.values.sorted()
  }

  /// Which holders a search has found, or nil if it has not looked for the targets.
  package func results(in holdings: [UInt: OutsideHolding]) -> [Mechanism: Bool]? {
    guard let ring = addresses[.heapIndex], holdings[ring] != nil else { return nil }
    defer { for uproot in uprootings { uproot() } }
    var found: [Mechanism: Bool] = [:]
    for (mechanism, address) in addresses {
      found[mechanism] = holdings[address]?.holders.contains { $0.kind.mechanism == mechanism } == true
    }
    if readsTaskStatus == false { found[.tasks] = false }
    // Nothing else can be found without the index.
    return found[.heapIndex] == true ? found : [.heapIndex: false]
  }

  package static func findsGlobals(with heap: HeapReader) -> Bool {
    global = [SwiftPlant()]
    defer { global = [] }
    let target: UInt = address(of: global[0])
    return heap.nearbyHolders(of: [target], from: [])[target]?.holders.first?.kind.mechanism == .globals
  }

  private func plant(for mechanism: Mechanism) -> SwiftPlant {
    let plant = SwiftPlant()
    addresses[mechanism] = address(of: plant)
    return plant
  }

  private func plantCycle() {
    let ring = Ring()
    ring.members = [plant(for: .heapIndex), ring]
    uprootings.append { [weak ring] in ring?.members = [] }
  }

  private func plantTimer() {
    let timer = Timer(timeInterval: 1, repeats: false) { [plant = plant(for: .timers)] _ in
      withExtendedLifetime(plant) {}
    }
    uprootings.append { timer.invalidate() }
  }

  private func plantObserver() {
    let center = NotificationCenter()
    let token: any NSObjectProtocol = center.addObserver(forName: .init("navviz"), object: nil, queue: nil) {
      [plant = plant(for: .observers)] _ in withExtendedLifetime(plant) {}
    }
    uprootings.append { center.removeObserver(token) }
  }

  private func plantDispatchBlock() {
    let queue = DispatchQueue(label: "navviz")
    queue.suspend()
    queue.async { [plant = plant(for: .dispatchBlocks)] in withExtendedLifetime(plant) {} }
    uprootings.append { queue.resume() }
  }

  /// A task that has not begun is found as well as one that is suspended, but a running task is no holder.
  private func waitForTask() {
    if taskHasBegun.wait(timeout: .now() + 0.1) == .success { Thread.sleep(forTimeInterval: 0.005) }
  }
}

extension OutsideHolder.Kind {
  /// The mechanism by which such a holder is recognised.
  package var mechanism: Mechanism? {
    switch self {
    case .global: .globals
    case .task: .tasks
    case .timer: .timers
    case .notificationObserver: .observers
    case .dispatchBlock: .dispatchBlocks
    case .cycle: .heapIndex
    case .system, .tracked: nil
    }
  }
}
