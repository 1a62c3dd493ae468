import NavvizAnalysis
import NavvizHooks
import NavvizTrace
import PortableUIKit
import Testing

@testable import TestSupport

@MainActor
private final class TrackedModel {
  init() { Navviz.track(coordinator: self) }
}

private final class PaymentsFlow: OwnFlow {
  func start() {
    let screen = OwnScreen()
    screen.held = TrackedModel()
    push(screen)
  }

  func showReceipt() { push(OwnScreen()) }
}

/// A view model with no line of navviz in it, whose screen has gone.
@MainActor @Suite(.serialized)
struct ViewModelTests {
  private func verdict(
    _ way: Subscriber.Way, isWeak: Bool, setUp: (HomeFlow, Subscriber) -> Void = { _, _ in }, leaves: Bool = true
  )
    async throws -> Verdict
  {
    var end: (@MainActor () -> Void)?
    defer { end?() }
    let test = try await record {
      let home = await HomeFlow.launch()
      do {
        let screen = OwnScreen()
        let model = Subscriber()
        screen.held = model
        end = model.subscribe(by: way, isWeak: isWeak)
        setUp(home, model)
        home.push(screen)
      }
      await home.user.settle()
      if leaves { try await home.user.tapBack() }
    }
    return try Verdict(test)
  }

  @Test(arguments: [
    (Subscriber.Way.closureCycle, "cycle through Subscriber.onChange", "Capture Subscriber weakly"),
    (.stream, "a task that loops over a stream, in its property `updates`", "cancel `updates`"),
    (.sleep, "a sleeping task, in its property `updates`", "cancel `updates`"),
    (.continuation, "a task whose continuation nobody resumes", "Resume "),
    (.timer, "a timer, in its property `timer`", "invalidate `timer`"),
    (.observer, "a notification observer, in its property `token`", "pass `token` to `removeObserver`"),
  ])
  func oneThatOutlivesItsScreenIsRetained(way: Subscriber.Way, holder: String, fix: String) async throws {
    let leaks = try await verdict(way, isWeak: false).leaks
    #expect(leaks.map { "\($0.kind) \($0.subject)" } == ["retained Subscriber"])
    #expect(leaks.first?.headline.contains(holder) == true, "\(leaks.map(\.headline))")
    #expect(leaks.first?.fix.contains(fix) == true, "\(leaks.map(\.fix))")
    #expect(leaks.first?.action == "back button on OwnScreen")
    #expect(try await verdict(way, isWeak: true).summaries == [])
  }

  @Test func oneThatAGlobalsClosureHoldsIsRetained() async throws {
    let leaks = try await verdict(.singleton, isWeak: false).leaks
    #expect(leaks.map(\.headline) == ["Subscriber is held by static EventLog.shared"])
  }

  @Test func oneThatALiveObjectHoldsTooIsShared() async throws {
    #expect(try await verdict(.stream, isWeak: false) { $0.held = $1 }.summaries == [])
  }

  @Test(arguments: [false, true]) func trackingOneChangesNothingForItsCoordinator(leavesFlow: Bool) async throws {
    let test = try await record {
      let home = await HomeFlow.launch()
      home.add(PaymentsFlow(home.stack)).start()
      await home.user.settle()
      (home.children[0] as? PaymentsFlow)?.showReceipt()
      try await home.user.tapBack()
      if leavesFlow { try await home.user.tapBack() }
    }
    #expect(try Verdict(test).summaries == (leavesFlow ? ["orphaned PaymentsFlow: HomeFlow.children"] : []))
    #expect(try Verdict(test).leaks.allSatisfy { $0.step == test.steps.lastIndex { $0.gesture != nil }.map { $0 + 1 } })
  }

  @Test func oneWhoseScreenIsStillOpenIsNotJudged() async throws {
    #expect(try await verdict(.stream, isWeak: false, leaves: false).summaries == [])
  }
}
