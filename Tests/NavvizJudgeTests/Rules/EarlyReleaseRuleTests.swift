import NavvizTrace
import TestSupport
import Testing

struct EarlyReleaseRuleTests {
  private let app = HandBuiltTrace.withParent()
  private let releasedEarly = ["released-early Child: Detail.delegate"]

  @Test func aCoordinatorThatIsFreedUnderItsScreenIsReleasedEarly() throws {
    app.open("Child", showing: "Detail")
    app.free("Child")
    app.settle()
    #expect(try app.leaks == releasedEarly)
  }

  @Test func itMayGoJustBeforeItsScreen() throws {
    app.open("Child", showing: "Detail")
    app.free("Child")
    app.pop()
    app.settle()
    #expect(try app.leaks == [])
  }

  @Test func aScreenThatDoesNotPointToItNeedsItNoLonger() throws {
    app.create("Child")
    app.hold("Child", "screen", "Detail", .weak)
    app.push("Detail")
    app.free("Child")
    app.settle()
    #expect(try app.leaks == [])
  }

  @Test func anotherCoordinatorMayTakeTheScreenOver() throws {
    app.open("Child", showing: "Detail")
    app.free("Child")
    app.hold("Detail", "delegate", "Parent", .weak)
    app.settle()
    #expect(try app.leaks == [])
  }

  @Test func anotherFlowsScreenMayOutliveIt() throws {
    app.open("Child", showing: "Detail")
    app.hold("Home", "observer", "Child", .weak)
    app.pop()
    app.free("Child")
    app.settle()
    #expect(try app.leaks == [])
  }

  @Test func whatGoesInTeardownIsSound() throws {
    app.open("Child", showing: "Detail")
    app.phase = .teardown
    app.free("Child")
    app.settle()
    #expect(try app.leaks == [])
  }

  @Test(arguments: [Reference.Strength.unowned, .weak])
  func onlyAnUnownedReferenceIsBlamedForACrash(strength: Reference.Strength) throws {
    app.create("Child")
    app.hold("Detail", "delegate", "Child", strength)
    app.push("Detail")
    app.free("Child")
    app.test.outcome = .crashed
    #expect(try app.leaks == (strength == .unowned ? releasedEarly : []))
  }
}
