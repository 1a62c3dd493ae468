import NavvizTrace
import TestSupport
import Testing

struct OwnerRuleTests {
  private let app = HandBuiltTrace.withParent()

  private func createChild(onStack: Bool = true) {
    app.create("Child")
    app.hold("Parent", "children[]", "Child")
    if onStack { app.hold("Child", "stack", "Stack") }
  }

  @Test func aStatedOwnerOutranksALink() throws {
    createChild()
    app.hold("Detail", "delegate", "Child", .weak)
    app.state(.owner("Detail#1", "Parent#1"))
    app.push("Detail")
    #expect(try app.owner(of: "Detail") == "Parent")
  }

  @Test func aScreenThatIsACoordinatorOwnsItselfAndItsContent() throws {
    app.declare("Flow")
    app.create("Flow")
    app.show(["Content"], in: "Flow", by: .embed)
    app.push("Flow")
    #expect(try app.owner(of: "Flow") == "Flow")
    #expect(try app.owner(of: "Content") == "Flow")
  }

  @Test(arguments: [true, false]) func aNewCoordinatorOnTheStackGetsTheNextScreen(pointsToParent: Bool) throws {
    createChild()
    if pointsToParent { app.hold("Detail", "delegate", "Parent", .weak) }
    app.push("Detail")
    #expect(try app.owner(of: "Detail") == "Child")
  }

  @Test func aNewCoordinatorDoesNotGetWhatItsParentHolds() throws {
    createChild()
    app.hold("Parent", "screen", "Detail")
    app.push("Detail")
    #expect(try app.owner(of: "Detail") == "Parent")
  }

  @Test(arguments: ["delegate", "model Model.coordinator", "onDone closure"])
  func aLinkGivesAnOlderCoordinatorTheScreen(path: String) throws {
    createChild(onStack: false)
    app.settle()
    app.hold("Detail", path, "Child", .weak)
    app.push("Detail")
    #expect(try app.owner(of: "Detail") == "Child")
  }

  @Test func aPathThroughASharedServiceIsNoLink() throws {
    createChild(onStack: false)
    app.hold("Parent", "service Service.delegate", "Child", .weak)
    app.settle()
    app.hold("Detail", "service Service.delegate", "Child", .weak)
    app.push("Detail")
    #expect(try app.owner(of: "Detail") == "Parent")
  }

  @Test func aPathThroughAServiceOfAnotherFlowsScreenIsNoLink() throws {
    createChild(onStack: false)
    app.hold("Home", "service Service.delegate", "Child", .weak)
    app.settle()
    app.hold("Detail", "service Service.delegate", "Child", .weak)
    app.push("Detail")
    #expect(try app.owner(of: "Detail") == "Parent")
  }

  @Test func aPathThroughASharedRouterIsNoLink() throws {
    createChild(onStack: false)
    app.settle()
    for flow in ["Parent", "Child"] { app.hold(flow, "router Router.completions[]", "Detail") }
    app.push("Detail")
    #expect(try app.owner(of: "Detail") == "Parent")
  }

  @Test func aLinkThatComesBeforeNavigationSettlesOverrulesAGuess() throws {
    createChild(onStack: false)
    app.push("Detail")
    app.hold("Detail", "delegate", "Child", .weak)
    app.settle()
    #expect(try app.owner(of: "Detail") == "Child")
  }

  @Test func anEmbeddedScreenGoesWithItsHost() throws {
    app.open("Child", showing: "Detail")
    app.show(["Banner"], in: "Detail", by: .embed)
    #expect(try app.owner(of: "Banner") == "Child")
  }

  @Test func theCoordinatorThatCalledItsRouterGetsTheScreen() throws {
    app.open("Child", showing: "Detail")
    app.push("Help", actor: "Parent")
    #expect(try app.owner(of: "Help") == "Parent")
  }

  @Test func aScreenThatTakesAnothersPlaceAtOnceCarriesItsFlowOn() throws {
    app.open("Child", showing: "Detail")
    app.show(["Home", "Done"])
    #expect(try app.owner(of: "Done") == "Child")
  }

  @Test func aFirstScreenGoesToTheCoordinatorOfItsContainer() throws {
    createChild(onStack: false)
    app.hold("Child", "stack", app.declare("Modal", as: .container(.stack)))
    app.settle()
    app.push("Detail", on: "Modal")
    app.present("Modal")
    #expect(try app.owner(of: "Detail") == "Child")
  }

  @Test func withNoOtherEvidenceAScreenGoesToTheFlowBeneath() throws {
    app.open("Child", showing: "Detail")
    app.push("Help")
    app.present("Sheet")
    #expect(try app.owner(of: "Help") == "Child")
    #expect(try app.owner(of: "Sheet") == "Child")
  }

  @Test func aScreenThatOutlivesItsOwnerPassesToTheParent() throws {
    app.open("Child", showing: "Detail")
    app.free("Child")
    #expect(try app.owner(of: "Detail") == "Parent")
  }
}
