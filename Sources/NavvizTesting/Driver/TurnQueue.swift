/// Runs pieces of async work one after another, in the order in which they ask.
@MainActor
final class TurnQueue {
  private var isBusy: Bool = false
  private var waiting: [CheckedContinuation<Void, Never>] = []

  func takeTurn<Value>(_ work: () async -> Value) async -> Value {
    if isBusy { await withCheckedContinuation { waiting.append($0) } }
    isBusy = true
    defer {
      isBusy = !waiting.isEmpty
      if isBusy { waiting.removeFirst().resume() }
    }
    return await work()
  }
}
