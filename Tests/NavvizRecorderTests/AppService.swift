import Foundation

/// A service that lives as long as its app, and can hold a flow in ways that no property shows.
@MainActor
final class AppService {
  enum Hold: CaseIterable {
    case none
    /// These let go when the service goes.
    case taskInBag, stream, pointer, bufferTail
    /// Nothing can name this holder.
    case manualRetain
    /// These let go by themselves.
    case requestInTask, requestInList
  }

  private final class Ring: ManagedBuffer<Int, () -> Void> {
    deinit { withUnsafeMutablePointers { _ = $1.deinitialize(count: $0.pointee) } }
  }

  private var tasks: [Task<Void, Never>] = []
  private var outlets: [AsyncStream<Int>.Continuation] = []
  private var completions: [() -> Void] = []
  private let ring = Ring.create(minimumCapacity: 1) { _ in 0 }
  private nonisolated(unsafe) let pointer = UnsafeMutablePointer<[() -> Void]>.allocate(capacity: 1)
  private nonisolated(unsafe) var retained: Unmanaged<AnyObject>?
  private let onDeinit: @Sendable () -> Void

  init(onDeinit: @escaping @Sendable () -> Void) {
    self.onDeinit = onDeinit
    pointer.initialize(to: [])
  }

  deinit {
    for task in tasks { task.cancel() }
    for outlet in outlets { outlet.finish() }
    pointer.deinitialize(count: 1)
    pointer.deallocate()
    retained?.release()
    onDeinit()
  }

  func hold(_ flow: RandomFlow, by hold: Hold) {
    let use = { flow.closeChild() }
    switch hold {
    case .none:
      break
    case .taskInBag:
      tasks.append(
        Task {
          try? await Task.sleep(for: .seconds(3600))
          use()
        })
    case .stream:
      let changes = AsyncStream<Int> { outlets.append($0) }
      Task { for await _ in changes { use() } }
    case .pointer:
      pointer.pointee.append(use)
    case .bufferTail:
      ring.withUnsafeMutablePointers { count, elements in
        elements.initialize(to: use)
        count.pointee = 1
      }
    case .manualRetain:
      retained = .passRetained(flow)
    case .requestInTask:
      Task {
        try? await Task.sleep(for: .milliseconds(10))
        use()
      }
    case .requestInList:
      completions.append(use)
      Task { [weak self] in
        try? await Task.sleep(for: .milliseconds(10))
        self?.completions = []
      }
    }
  }
}
