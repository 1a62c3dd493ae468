import Foundation
import NavvizAnalysis
import NavvizJudge
import NavvizTrace
import PortableUIKit
import Testing

@testable import TestSupport

private final class FeedFlow: OwnFlow {
  static var current: FeedFlow?

  /// It leads to the task that waits on it too, and is declared first so that it could be taken for the task's handle.
  private let events = AsyncStream<Int>.makeStream()
  var updates: Task<Void, Never>?
  var timer: Timer?
  var token: (any NSObjectProtocol)?
  var answer: CheckedContinuation<Void, Never>?

  func start() { push(OwnScreen()) }
  func refresh() {}

  func subscribeWithMethod() { EventLog.shared.listeners[ObjectIdentifier(FeedFlow.self)] = refresh }

  func retryForever() {
    var retry: (() -> Void)?
    retry = {
      self.refresh()
      retry?()
    }
  }

  func subscribe(by way: Subscriber.Way, isWeak: Bool) {
    let weakHandler: @MainActor @Sendable () -> Void = { [weak self] in self?.refresh() }
    let strongHandler: @MainActor @Sendable () -> Void = { self.refresh() }
    let handler = isWeak ? weakHandler : strongHandler
    switch way {
    case .singleton: EventLog.shared.listeners[ObjectIdentifier(FeedFlow.self)] = handler
    case .stream: updates = Task { [stream = events.stream] in for await _ in stream { handler() } }
    case .sleep:
      updates = Task {
        try? await Task.sleep(nanoseconds: 600_000_000_000)
        handler()
      }
    case .continuation:
      Task { [weak self] in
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
    case .dispatchBlock: DispatchQueue.main.asyncAfter(deadline: .now() + 600) { handler() }
    case .closureCycle:
      var retry: (() -> Void)?
      retry = {
        handler()
        retry?()
      }
    }
  }
}

/// A finished flow that something outside the app's objects holds.
@MainActor @Suite(.serialized)
struct HolderNamingTests {
  private func verdict(_ hold: @MainActor (FeedFlow) -> Void) async throws -> Verdict {
    let test = try await record {
      let home = await HomeFlow.launch()
      do {
        let flow = FeedFlow(home.stack)
        flow.start()
        hold(flow)
        home.held = flow
      }
      await home.user.settle()
      home.stack.popViewController(animated: false)
      home.held = nil
      await home.user.settle()
    }
    return try Verdict(test)
  }

  @Test(arguments: [
    (Subscriber.Way.singleton, HolderKind.global, String?.none), (.stream, .streamTask, "updates"),
    (.sleep, .sleepingTask, "updates"), (.continuation, .continuationTask, "answer"), (.timer, .timer, "timer"),
    (.observer, .observer, "token"), (.dispatchBlock, .dispatchBlock, nil), (.closureCycle, .cycle, nil),
  ])
  func eachHolderIsNamedAndItsMendedTwinIsSilent(way: Subscriber.Way, kind: HolderKind, property: String?) async throws
  {
    let leaks = try await verdict { $0.subscribe(by: way, isWeak: false) }.leaks
    let leak = try #require(leaks.first)
    #expect(leaks.map { "\($0.kind) \($0.subject)" } == ["retained FeedFlow"])
    #expect(leak.outside?.kind == kind, "\(leak.pathText)")
    #expect(leak.outside?.property == property)
    #expect(leak.pathText.contains("closure in FeedFlow.subscribe(by:isWeak:)"), "\(leak.pathText)")
    #if os(Linux)
      let firstReleasePath = way == .timer ? "|FeedFlow.timer|Timer.fire|closure" : ""
      #expect(leak.firstReleaseFingerprint == stableHash("retained|FeedFlow" + firstReleasePath))
    #endif
    #expect(!leak.mayBeReleasedLater, "It has had its grace period beside the live app.")
    #expect(try await verdict { $0.subscribe(by: way, isWeak: true) }.summaries == [])
  }

  @Test func aClosureThatHoldsItselfAndTheFlowIsNamed() async throws {
    let leak = try #require(await verdict { $0.retryForever() }.leaks.first)
    #expect(leak.pathText == "cycle → closure in FeedFlow.retryForever() → FeedFlow")
  }

  @Test func aMethodThatIsPassedAsAValueIsNamedAsThat() async throws {
    let leak = try #require(await verdict { $0.subscribeWithMethod() }.leaks.first)
    #expect(
      leak.pathText.hasSuffix("→ method reference in FeedFlow.subscribeWithMethod() → FeedFlow"), "\(leak.pathText)")
    #expect(leak.fix.hasPrefix("A method that is passed as a value"))
  }

  @Test func twoHoldersOfOneTypeAreTwoBugsThatTheFirstReleaseTookForOne() async throws {
    defer { FeedFlow.current = nil }
    let byStatic = try #require(await verdict { FeedFlow.current = $0 }.leaks.first)
    let bySingleton = try #require(await verdict { $0.subscribe(by: .singleton, isWeak: false) }.leaks.first)
    #expect(byStatic.pathText == "static FeedFlow.current → FeedFlow")
    #expect(
      bySingleton.pathText
        == "static EventLog.shared → EventLog.listeners → closure in FeedFlow.subscribe(by:isWeak:) → FeedFlow")
    #expect(bySingleton.advice[0].suspectLink == 2)
    #expect(byStatic.fingerprint != bySingleton.fingerprint)
    #expect(byStatic.firstReleaseFingerprint == stableHash("retained|FeedFlow"))
    #expect(bySingleton.firstReleaseFingerprint == byStatic.firstReleaseFingerprint)
  }

  #if os(Linux)
    @Test func anInvalidatedTimerIsOnlyANote() async throws {
      let found = try await verdict { flow in
        flow.subscribe(by: .timer, isWeak: false)
        flow.timer?.invalidate()
      }
      #expect(found.summaries == [])
      #expect(found.notes.map(\.kind) == [.invalidTimer])
    }
  #endif
}
