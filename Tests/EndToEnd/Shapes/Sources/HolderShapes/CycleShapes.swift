import Foundation

private final class StoringScreen: Screen {
  var storage: Storage?
}

func cycleShapes() -> [Shape] {
  [
    Shape("own closure", "cycle", path: "Target.onChange closure in cycleShapes()", isInCycle: true) { target in
      target.onChange = { target.run() }
      return { [weak target] in target?.onChange = nil }
    },
    Shape("tracked, in its own closure", "cycle", isInCycle: true, isTracked: true) { target in
      target.onChange = target.run
      return { [weak target] in target?.onChange = nil }
    },
    Shape("two objects", "cycle", path: "Target.helper Box<Target>.value", isInCycle: true) { target in
      target.helper = Box(target)
      return { [weak target] in target?.helper = nil }
    },
    Shape("own work item", "cycle", isInCycle: true) { target in
      target.work = DispatchWorkItem { target.run() }
      return { [weak target] in target?.work = nil }
    },
    Shape("closure that holds itself", "cycle") { target in
      let isOver: Box<Bool> = Box(false)
      var again: (() -> Void)?
      again = { if isOver.value { again = nil } else { use((target, again)) } }
      // The closure's two words are hidden, so that the removal can call it without holding it.
      let words: (UInt, UInt) = withUnsafeBytes(of: &again) { $0.load(as: (UInt, UInt).self) }
      return { [function = words.0, hidden = opaque(~words.1)] in
        isOver.value = true
        withUnsafeBytes(of: (function, ~hidden)) { $0.load(as: (() -> Void).self) }()
      }
    },
    Shape("behind a cycle", "cycle", path: "Target.helper") { target in
      let other = Target()
      other.helper = target
      other.onChange = { other.run() }
      return { [weak other] in other?.onChange = nil }
    },
    Shape("screen", "tracked", path: "Screen.model") { target in
      let screen = Screen()
      screen.model = target
      return Tracked.add(screen)
    },
    Shape(
      "screen's unsafe pointer", "tracked", path: "StoringScreen.storage Storage.pointer?(UnsafeMutablePointer)",
      isCertain: false
    ) {
      target in
      let screen = StoringScreen()
      screen.storage = Storage(target)
      return Tracked.add(screen)
    },
  ]
}
