import NavvizAnalysis
import PortableUIKit
import Testing

@testable import TestSupport

private final class ReportingFlow: OwnFlow {
  var onOpen: ((OwnFlow) -> Void)?

  func start() { push(OwnScreen(delegate: self)) }

  func open() {
    let child = add(UnlinkedFlow(stack))
    onOpen?(child)
    child.start()
  }
}

private final class Log { var flows: [OwnFlow] = [] }

/// A closure that a test gives to its app holds a finished flow for the test's sake.
@MainActor
struct TestClosureTests {
  private func verdict(forgetsChild: Bool = false, _ install: (ReportingFlow) -> Void) async throws -> Verdict {
    try await Verdict(
      record("Tests.TestClosureTests/test()") {
        let home = await HomeFlow.launch()
        let flow = home.add(ReportingFlow(home.stack))
        flow.start()
        install(flow)
        await home.user.settle()
        flow.open()
        try await home.user.tapBack()
        if !forgetsChild { flow.children = [] }
      })
  }

  @Test(arguments: [false, true]) func aCapturedVariableIsTheTestsOwnHold(forgetsChild: Bool) async throws {
    let found = try await verdict(forgetsChild: forgetsChild) { flow in
      var opened: OwnFlow?
      flow.onOpen = { opened = opened ?? $0 }
    }
    #expect(found.summaries == (forgetsChild ? ["orphaned UnlinkedFlow: ReportingFlow.children"] : []))
    #expect(found.isFullyJudged, "\(found.notes)")
  }

  @Test func aCapturedObjectMayBeASpy() async throws {
    let found = try await verdict { flow in
      let log = Log()
      flow.onOpen = { log.flows.append($0) }
    }
    #expect(found.summaries == [])
    #expect(found.notes.map(\.kind) == [.heldByTest])
  }
}
