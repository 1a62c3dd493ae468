import Foundation
import PortableUIKit

@MainActor
final class EventLog {
  static let shared = EventLog()
  var listeners: [ObjectIdentifier: () -> Void] = [:]
}

/// A screen or a view model that subscribes to something in one of the usual ways, soundly or not.
@MainActor
final class Subscriber {
  enum Way: CaseIterable { case singleton, stream, sleep, continuation, timer, observer, dispatchBlock, closureCycle }

  var updates: Task<Void, Never>?
  var timer: Timer?
  var token: (any NSObjectProtocol)?
  var answer: CheckedContinuation<Void, Never>?
  var onChange: (() -> Void)?
  private let events = AsyncStream<Int>.makeStream()
  private var count = 0

  /// Returns what ends the subscription, so that a test leaves nothing running.
  func subscribe(by way: Way, isWeak: Bool) -> @MainActor () -> Void {
    let weakHandler: @MainActor @Sendable () -> Void = { [weak self] in self?.count += 1 }
    let strongHandler: @MainActor @Sendable () -> Void = { self.count += 1 }
    let handler = isWeak ? weakHandler : strongHandler
    let key = ObjectIdentifier(self)
    switch way {
    case .singleton:
      EventLog.shared.listeners[key] = handler
    case .stream:
      updates = Task { [stream = events.stream] in for await _ in stream { handler() } }
    case .sleep:
      updates = Task {
        try? await Task.sleep(nanoseconds: 600_000_000_000)
        handler()
      }
    case .continuation:
      updates = Task { [weak self] in
        await withCheckedContinuation { self?.answer = $0 }
        handler()
      }
    case .timer:
      timer = Timer(timeInterval: 600, repeats: true) { _ in MainActor.assumeIsolated(handler) }
      if let timer { RunLoop.main.add(timer, forMode: .default) }
    case .observer:
      token = NotificationCenter.default.addObserver(forName: .init("change"), object: nil, queue: nil) { _ in
        MainActor.assumeIsolated(handler)
      }
    case .dispatchBlock:
      DispatchQueue.main.asyncAfter(deadline: .now() + 600) { handler() }
    case .closureCycle:
      onChange = handler
    }
    return { [weak self] in
      EventLog.shared.listeners[key] = nil
      self?.end()
    }
  }

  private func end() {
    updates?.cancel()
    timer?.invalidate()
    answer?.resume()
    answer = nil
    onChange = nil
    if let token { NotificationCenter.default.removeObserver(token) }
  }
}
