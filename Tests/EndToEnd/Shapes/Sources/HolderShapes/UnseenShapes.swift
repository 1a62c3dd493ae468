import Foundation
import Synchronization

private enum Leads {
  nonisolated(unsafe) static var object: AnyObject?
  nonisolated(unsafe) static unowned var unowned: Target?
  nonisolated(unsafe) static var callbacks: [() -> Void] = []
  nonisolated(unsafe) static var visits: [ObjectIdentifier: Int] = [:]
  nonisolated(unsafe) static var recent: [Target] = []
}

private final class Memo {
  let number: UnsafeMutablePointer<UInt> = .allocate(capacity: 1)

  init(_ value: UInt) { number.initialize(to: value) }

  deinit { number.deallocate() }
}

@available(macOS 15, *)
private final class LockedNumber {
  let number: Mutex<UInt>

  init(_ value: UInt) { number = Mutex(value) }
}

/// The true holder is one that no search can see, as a local variable is. One false lead then matches the strong count.
func unseenShapes() -> [Shape] {
  var shapes: [Shape] = [
    unseen("retained by hand") { _ in {} },
    unseen("unseen, beside an unowned static") { target in
      Leads.unowned = target
      return {
        use(Leads.unowned)
        Leads.unowned = nil
      }
    },
    unseen("unseen, beside a number in untyped memory") { target in
      Leads.object = Memo(address(target))
      return { reset(&Leads.object, to: nil) }
    },
    unseen("unseen, beside a sound task") { target in
      let task: Task<Void, Never> = Task { [weak target] in
        target?.run()
        try? await Task.sleep(for: .seconds(600))
        target?.run()
      }
      usleep(50_000)
      return { task.cancel() }
    },
    unseen("unseen, beside a sound task that loops") { target in
      let task: Task<Void, any Error> = Task { [weak target] in
        while true {
          target?.run()
          try await Task.sleep(for: .seconds(600))
        }
      }
      usleep(50_000)
      return { task.cancel() }
    },
    unseen("unseen, beside an unowned capture", decoy: "global Leads.callbacks") { target in
      Leads.callbacks.append { [unowned target] in target.run() }
      return { reset(&Leads.callbacks, to: []) }
    },
    unseen("unseen, beside an identifier", decoy: "global Leads.visits") { target in
      Leads.visits[ObjectIdentifier(target)] = 1
      return { reset(&Leads.visits, to: [:]) }
    },
    blockedThreadBesideEmptiedList(),
  ]
  if #available(macOS 15, *) {
    shapes.append(
      unseen("unseen, beside a number in a Mutex") { target in
        Leads.object = LockedNumber(address(target))
        return { reset(&Leads.object, to: nil) }
      })
  }
  return shapes
}

private func blockedThreadBesideEmptiedList() -> Shape {
  var shape = Shape("blocked thread, beside an emptied list", mayList: ["dispatch"], isCertain: false) { target in
    Leads.recent.append(target)
    use(Leads.recent)
    Leads.recent.removeLast()
    let (started, mayEnd) = (DispatchSemaphore(value: 0), DispatchSemaphore(value: 0))
    DispatchQueue.global().async {
      started.signal()
      mayEnd.wait()
      target.run()
    }
    started.wait()
    return {
      reset(&Leads.recent, to: [])
      mayEnd.signal()
    }
  }
  shape.decoy = "global Leads.recent"
  return shape
}

/// A target that is retained by hand, beside a false lead.
func unseen(_ name: String, decoy: String? = nil, addLead: @escaping (Target) -> Removal) -> Shape {
  var shape = Shape(name, isCertain: false) { target in
    let reference: Unmanaged<Target> = Unmanaged.passRetained(target)
    let removeLead: Removal = addLead(target)
    return {
      removeLead()
      reference.release()
    }
  }
  shape.decoy = decoy
  return shape
}
