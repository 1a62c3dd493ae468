import Foundation

extension Target {
  static let listeningLine: Int = #line + 2
  @inline(never) func listen(to stream: AsyncStream<Int>) async {
    for await value in stream { count = value }
  }

  static let pollingLine: Int = #line + 2
  @inline(never) func poll() async {
    try? await Task.sleep(for: .seconds(600))
    run()
  }

  @inline(never) func askUser() async {
    await withCheckedContinuation { continuation = $0 }
    run()
  }
}

func taskShapes() -> [Shape] {
  [
    Shape("stream loop", "task Target.listen(to:) stream", property: "task", line: Target.listeningLine) { target in
      let (stream, continuation) = AsyncStream<Int>.makeStream()
      target.task = Task { await target.listen(to: stream) }
      return { continuation.finish() }
    },
    Shape("stream loop in a closure", "task closure in taskShapes() stream", line: #line + 2) { target in
      let (stream, continuation) = AsyncThrowingStream<Int, any Error>.makeStream()
      Task { for try await _ in stream { target.run() } }
      return { continuation.finish() }
    },
    Shape("sleep", "task Target.poll() sleep", property: "task", line: Target.pollingLine) { target in
      target.task = Task { await target.poll() }
      return { [weak target] in target?.task?.cancel() }
    },
    Shape("one of several tasks", "task Target.poll() sleep", property: "tasks") { target in
      target.task = Task {}
      target.tasks = [Task {}, Task.detached { await target.poll() }]
      return { [weak target] in target?.tasks.last?.cancel() }
    },
    Shape("continuation", "task Target.askUser()( continuation)", property: "continuation") { target in
      Task { await target.askUser() }
      return { [weak target] in target?.continuation?.resume() }
    },
    Shape("guard let self", "task Target.poll() sleep", isCertain: false) { target in
      let task: Task<Void, Never> = Task { [weak target] in
        guard let target else { return }
        target.count = 1
        await target.poll()
      }
      _ = eventually { opaque(target).count == 1 }
      return { task.cancel() }
    },
    Shape("local variable of a task", "task Target.poll() sleep") { target in
      let handover: Box<Target?> = Box(target)
      let task: Task<Void, Never> = Task {
        let local: Target? = handover.value.take()
        await local?.poll()
      }
      return { task.cancel() }
    },
    Shape("task that waits for another", "task closure in taskShapes() otherTask") { target in
      let other: Task<Void, Never> = Task { await Target().poll() }
      Task {
        await other.value
        target.run()
      }
      return { other.cancel() }
    },
    Shape("task and its model", "task closure in taskShapes() sleep") { target in
      let model: Box<Target> = opaque(Box(target))
      let task: Task<Void, Never> = Task {
        try? await Task.sleep(nanoseconds: 600_000_000_000)
        use(model)
      }
      return { task.cancel() }
    },
    Shape("cycle beside a sound task", "cycle", isInCycle: true) { target in
      let task: Task<Void, Never> = Task { [weak target] in
        target?.run()
        try? await Task.sleep(for: .seconds(600))
        target?.run()
      }
      target.onChange = { target.run() }
      return { [weak target] in
        target?.onChange = nil
        task.cancel()
      }
    },
    Shape("task and screen", "task Target.poll() sleep", "tracked") { target in
      let screen = Screen()
      screen.model = target
      let removeScreen: Removal = Tracked.add(screen)
      let task: Task<Void, Never> = Task { await target.poll() }
      return {
        task.cancel()
        removeScreen()
      }
    },
  ]
}
