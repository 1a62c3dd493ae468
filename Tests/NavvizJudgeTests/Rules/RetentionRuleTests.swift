import NavvizTrace
import TestSupport
import Testing

struct RetentionRuleTests {
  private let app = HandBuiltTrace.withParent()

  init() {
    app.open("Child", showing: "Detail")
  }

  private func leave(keepsScreen: Bool = false) {
    app.release("Parent", "Child")
    app.pop(isFreed: !keepsScreen)
    app.settle()
  }

  @Test func aFinishedSurvivorWithNoHolderIsHeldFromOutside() throws {
    leave()
    app.end(survivors: "Child")
    #expect(try app.leaks == ["retained Child: "])
  }

  @Test(arguments: [true, false]) func aCycleIsFoundWhetherOrNotItsFlowFinished(finishes: Bool) throws {
    app.hold("Child", "screen", "Detail")
    app.hold("Detail", "onDone closure", "Child")
    if finishes { leave(keepsScreen: true) }
    app.end(survivors: "Child", "Detail")
    #expect(try app.leaks == ["retained Child: Child.screen Detail.onDone closure"])
  }

  @Test func aFlowThatWasStillOpenMayOutliveTheTest() throws {
    app.end(survivors: "Child")
    #expect(try app.leaks == [])
  }

  @Test(arguments: [true, false]) func theTestCaseExcusesWhatItHoldsAndATrackedSingletonDoesNot(isTestCase: Bool) throws
  {
    leave()
    app.declare("Holder", as: isTestCase ? .root : .coordinator, origin: isTestCase ? .thisTest : .beforeTest)
    if !isTestCase { app.create("Holder") }
    app.hold("Holder", "child", "Child")
    app.end(survivors: "Child", "Holder")
    #expect(try app.leaks == (isTestCase ? [] : ["retained Child: Holder.child"]))
  }

  @Test func aTestCaseThatWasNotReadGivesANote() throws {
    leave()
    app.state(.unread(app.declare("Tests", as: .root), path: []))
    app.end(survivors: "Child", "Tests")
    #expect(try app.leaks == [])
    #expect(try app.notes.contains("limit"))
  }

  @Test func aScreenThatIsHeldBesideItsCoordinatorIsTheSameLeak() throws {
    leave(keepsScreen: true)
    app.end(survivors: "Child", "Detail")
    #expect(try app.leaks == ["retained Child: "])
  }

  @Test func nothingIsRetainedUntilTheTestHasEnded() throws {
    leave()
    #expect(try app.leaks == [])
  }
}
