import NavvizTrace
import TestSupport
import Testing

/// The owner rules that rest on the call stack, and what becomes of a verdict without one.
struct CallerRuleTests {
  private let app = HandBuiltTrace.withParent()

  private func createChild(_ name: String = "Child") {
    app.create(name)
    app.hold("Parent", "children[]", name)
    app.hold(name, "stack", "Stack")
  }

  @Test(arguments: [(Involvement.madeBy, "made by its method"), (.shownBy, "shown by its method")])
  func aFlowThatStartsLateGetsItsUnlinkedScreen(involvement: Involvement, evidence: String) throws {
    createChild()
    app.settle()
    app.involve("Detail", involvement, "Child")
    app.push("Detail")
    #expect(try app.owner(of: "Detail") == "Child")
    #expect(try app.evidence(forOwnerOf: "Detail") == evidence)
  }

  @Test func aFlowMadeAheadDoesNotGetItsParentsScreen() throws {
    createChild()
    app.involve("Help", .madeBy, "Parent")
    app.push("Help")
    #expect(try app.owner(of: "Help") == "Parent")
  }

  @Test(arguments: [true, false]) func ofAParentAndAChildThatShareTheWorkTheChildOwns(childMakes: Bool) throws {
    createChild()
    app.involve("Detail", .madeBy, childMakes ? "Child" : "Parent")
    app.involve("Detail", .shownBy, childMakes ? "Parent" : "Child")
    app.push("Detail")
    #expect(try app.owner(of: "Detail") == "Child")
  }

  @Test func aScreenThatPointsToTheParentStaysWithItsMaker() throws {
    app.open("Child", showing: "Detail")
    app.involve("Done", .madeBy, "Child")
    app.hold("Done", "onDone closure", "Parent", .weak)
    app.show(["Home", "Done"])
    #expect(try app.owner(of: "Done") == "Child")
  }

  @Test func aParentCanMakeAScreenForALinkedChild() throws {
    createChild()
    app.settle()
    app.involve("Detail", .madeBy, "Parent")
    app.hold("Detail", "delegate", "Child", .weak)
    app.push("Detail")
    #expect(try app.owner(of: "Detail") == "Child")
    #expect(try app.evidence(forOwnerOf: "Detail") == "linked by Detail.delegate")
  }

  @Test func aScreenMadeTogetherWithAChildIsTheChilds() throws {
    createChild()
    app.involve("Detail", .madeBy, "Parent")
    app.involve("Detail", .madeWith, "Child")
    app.push("Detail")
    #expect(try app.evidence(forOwnerOf: "Detail") == "made together with it")
  }

  @Test func theFirstScreenOfAChildsOwnStackIsTheChilds() throws {
    app.create("Child")
    app.hold("Child", "stack", app.declare("Modal", as: .container(.stack)))
    app.involve("Detail", .madeBy, "Parent")
    app.push("Detail", on: "Modal")
    app.present("Modal")
    #expect(try app.owner(of: "Detail") == "Child")
  }

  @Test func anEmbeddedScreenGoesToTheFlowThatMadeIt() throws {
    createChild()
    app.involve("Banner", .madeBy, "Child")
    app.show(["Banner"], in: "Home", by: .embed)
    #expect(try app.owner(of: "Banner") == "Child")
  }

  @Test func referencesChooseAmongTheInstancesOfAType() throws {
    app.open("Child#1", showing: "Detail#1")
    app.open("Child#2", showing: "Detail#2")
    app.involve("Help", .madeBy, "Child#1", "Child#2")
    app.hold("Help", "delegate", "Child#1", .weak)
    app.push("Help")
    #expect(try app.owner(of: "Help") == "Child")
  }

  @Test(arguments: [TestRecord.CallStacks.optimised, .stripped])
  func withNoCallStackALeakThatRestsOnTimingIsANote(build: TestRecord.CallStacks) throws {
    app.test.callStacks = build
    createChild()
    app.push("Detail")
    app.settle()
    #expect(try app.evidence(forOwnerOf: "Detail")?.hasPrefix("a guess") == true)
    app.pop()
    app.settle()
    #expect(try app.leaks == [])
    #expect(try app.notes == ["guess"])
  }

  @Test func withNoCallStackALinkStillGivesAVerdict() throws {
    app.test.callStacks = .optimised
    app.open("Child", showing: "Detail")
    app.pop()
    app.settle()
    #expect(try app.leaks == ["orphaned Child: Parent.children"])
  }
}
