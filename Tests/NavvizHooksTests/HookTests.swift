import NavvizHooks
import NavvizTrace
import PortableUIKit
import TestSupport
import Testing

@MainActor
struct HookTests {
  private final class Flow {}

  @Test func noHookKeepsAnObjectAlive() async throws {
    weak var flow: Flow?
    weak var screen: UIViewController?
    _ = try await record {
      do {
        let (made, shown) = (Flow(), UIViewController())
        Navviz.track(coordinator: made)
        Navviz.assign(screen: shown, to: made)
        (flow, screen) = (made, shown)
      }
      #expect(flow == nil && screen == nil)
    }
  }

  @Test func aSecondCallChangesTheNameAndTheLifetime() async throws {
    let test = try await record {
      let flow = Flow()
      Navviz.track(coordinator: flow)
      Navviz.track(coordinator: flow, name: "Cart", lifetime: .reusable)
      Navviz.mark("Tracked")
    }
    let changes = test.steps.flatMap(\.changes).filter { if case .track = $0 { true } else { false } }
    #expect(
      changes == [.track("Flow#1", name: nil, isReusable: false), .track("Flow#1", name: "Cart", isReusable: true)])
    #expect(test.steps.filter { $0.action == .mark }.map(\.label) == ["Tracked"])
  }
}
