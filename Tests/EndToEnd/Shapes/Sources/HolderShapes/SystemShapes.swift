import Foundation

private let changed = Notification.Name("changed")

func systemShapes() -> [Shape] { timerShapes() + observerShapes() + dispatchShapes() }

/// On Linux a timer never frees its block, so the holder is removed by emptying what the block captures.
private func startTimer(holding target: Target) -> Removal {
  let capture: Box<Target?> = opaque(Box(target))
  target.timer = Timer.scheduledTimer(withTimeInterval: 600, repeats: true) { _ in use(capture) }
  return { [weak capture] in capture?.value = nil }
}

private func timerShapes() -> [Shape] {
  let path: String = "closure in startTimer(holding:) Box<Optional<Target>>.value"
  var shapes: [Shape] = [Shape("timer", "timer valid", path: path, property: "timer", hold: startTimer)]
  #if os(Linux)
    shapes.append(
      Shape("invalid timer", "timer invalid", path: path, property: "timer") { target in
        defer { target.timer?.invalidate() }
        return startTimer(holding: target)
      })
  #endif
  return shapes
}

private func observerShapes() -> [Shape] {
  [
    Shape("observer", "observer", property: "token", line: #line + 1) { target in
      target.token = NotificationCenter.default.addObserver(forName: changed, object: nil, queue: nil) { _ in
        target.run()
      }
      return { [weak target] in target?.token.map { NotificationCenter.default.removeObserver($0) } }
    },
    Shape("observer of any name", "observer") { target in
      let token: any NSObjectProtocol = NotificationCenter.default.addObserver(forName: nil, object: nil, queue: .main)
      {
        _ in target.run()
      }
      return { NotificationCenter.default.removeObserver(token) }
    },
  ]
}

/// Work stays in a suspended queue however long the search takes.
private func suspendedQueue() -> DispatchQueue {
  let queue = DispatchQueue(label: "suspended")
  queue.suspend()
  return queue
}

private func dispatchShapes() -> [Shape] {
  [
    Shape("suspended queue", "dispatch", path: "closure in dispatchShapes()?", line: #line + 3) { target in
      let queue: DispatchQueue = suspendedQueue()
      for _ in 0..<3 { queue.async {} }
      queue.async { target.run() }
      for _ in 0..<3 { queue.async {} }
      return { queue.resume() }
    },
    Shape("asyncAfter", "dispatch", path: "closure in dispatchShapes()?") { target in
      let queue: DispatchQueue = suspendedQueue()
      queue.asyncAfter(deadline: .now() + 1) { target.run() }
      return { queue.resume() }
    },
    Shape("dispatch source", "dispatch", property: "source") { target in
      target.source = DispatchSource.makeTimerSource()
      target.source?.schedule(deadline: .now() + 600)
      target.source?.setEventHandler { target.run() }
      target.source?.resume()
      return { [weak target] in target?.source?.cancel() }
    },
    Shape("work item in a queue", "dispatch", property: "work") { target in
      let queue: DispatchQueue = suspendedQueue()
      let work: DispatchWorkItem = DispatchWorkItem { target.run() }
      target.work = work
      queue.async(execute: work)
      return { [weak target] in
        target?.work = nil
        queue.resume()
      }
    },
  ]
}
