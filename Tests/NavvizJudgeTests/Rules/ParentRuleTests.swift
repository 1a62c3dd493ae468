import NavvizTrace
import TestSupport
import Testing

struct ParentRuleTests {
  private let app = HandBuiltTrace.withParent()

  @Test func aStatedParentOutranksAHolder() throws {
    app.create("Other")
    app.open("Child", showing: "Detail")
    app.state(.parent("Child#1", "Other#1"))
    app.settle()
    #expect(try app.parent(of: "Child") == "Other")
  }

  @Test func ofTwoOlderHoldersTheMoreDirectIsTheParent() throws {
    app.create("Other")
    app.create("Child")
    app.hold("Parent", "registry Registry.flows[]", "Child")
    app.hold("Other", "child", "Child")
    app.settle()
    #expect(try app.parent(of: "Child") == "Other")
  }

  @Test(arguments: ["start closure", "tabs[] AnyFlow.screen closure"])
  func aParentCanHoldItsChildThroughAClosureOrATypeEraser(path: String) throws {
    app.create("Tab")
    app.create("Tabs")
    app.hold("Tabs", path, "Tab")
    app.settle()
    #expect(try app.parent(of: "Tab") == "Tabs")
  }

  @Test(arguments: ["parentalControls", "homeownerFlow"]) func aFieldsNameChangesNothing(field: String) throws {
    app.create("Controls")
    app.create("Settings")
    app.hold("Settings", field, "Controls")
    app.settle()
    #expect(try app.parent(of: "Controls") == "Settings")
  }

  @Test func aYoungerHolderThatWasMadeByItsTargetIsNoParent() throws {
    app.create("First")
    app.create("Second")
    app.involve("Second", .madeBy, "First")
    app.hold("Second", "first", "First")
    app.settle()
    #expect(try app.parent(of: "First") == nil)
  }

  @Test func aWeakReferenceMakesNoParent() throws {
    app.create("Child")
    app.hold("Parent", "child", "Child", .weak)
    app.settle()
    #expect(try app.parent(of: "Child") == nil)
  }

  @Test func aYoungerHolderIsTheParentOfAFlowThatIsNotShownYet() throws {
    app.create("Tab")
    app.create("Tabs")
    app.hold("Tabs", "tabs[]", "Tab")
    app.settle()
    #expect(try app.parent(of: "Tab") == "Tabs")
  }

  @Test func aChildThatPointsBackAtAFlowInUseIsNoParent() throws {
    app.create("Child")
    app.hold("Child", "home", "Parent")
    app.settle()
    #expect(try app.parent(of: "Parent") == nil)
  }

  @Test func ofTwoThatHoldEachOtherTheOlderIsTheParent() throws {
    app.create("First")
    app.create("Second")
    app.hold("Second", "first", "First")
    app.settle()
    app.hold("First", "second", "Second")
    app.settle()
    #expect(try app.parent(of: "Second") == "First")
    #expect(try app.parent(of: "First") == nil)
  }
}
