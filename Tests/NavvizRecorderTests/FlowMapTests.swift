import NavvizAnalysis
import PortableUIKit
import Testing

@testable import TestSupport

private final class SignInScreen: OwnScreen {}

private final class SignInFlow: OwnFlow {
  func start() { push(SignInScreen(delegate: self)) }
}

@MainActor
struct FlowMapTests {
  @Test(arguments: [false, true]) func aFlowThatFillsItsOwnStackIsPresented(startsFirst: Bool) async throws {
    let test = try await record {
      let home = await HomeFlow.launch()
      let flow = home.add(SignInFlow())
      if startsFirst { flow.start() }
      home.stack.present(flow.stack, animated: false)
      if !startsFirst { flow.start() }
      await home.user.settle()
    }
    #expect(try Verdict(test).flows.moves.keys.map { "\($0.label) \($0.to)" } == ["present SignInScreen"])
  }

  @Test func theRootCoordinatorHasNoExits() async throws {
    let test = try await record {
      let home = await HomeFlow.launch()
      // Only its screen holds this flow, so it is not the root's child.
      do {
        let screen = SignInScreen()
        screen.held = SignInFlow(home.stack)
        home.stack.pushViewController(screen, animated: true)
      }
      await home.user.settle()
      home.push(OwnScreen(delegate: home))
      await home.user.settle()
    }
    #expect(try Verdict(test).flows.exits.keys.sorted() == ["SignInFlow"])
  }
}
