import Foundation
import Synchronization

private enum Leads {
  nonisolated(unsafe) static var object: AnyObject?
  nonisolated(unsafe) static unowned var unowned: Target?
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

private func unseen(_ name: String, addLead: @escaping (Target) -> Removal) -> Shape {
  Shape(name, isCertain: false) { target in
    let reference: Unmanaged<Target> = Unmanaged.passRetained(target)
    let removeLead: Removal = addLead(target)
    return {
      removeLead()
      reference.release()
    }
  }
}
