import NavvizTrace
import TestSupport
import Testing

struct ContainerOwnerRuleTests {
  private let app = HandBuiltTrace.withParent()

  /// Presents tabs that `Shell` holds, dismisses them, and leaves `Shell` in its parent's list.
  private func showAndDismissTabs() {
    app.hold("Parent", "children[]", "Shell")
    app.hold("Shell", "bar", "Bar")
    app.present("Bar")
    app.settle()
    app.present(nil)
    app.settle()
  }

  @Test func aCoordinatorThatOwnsOnlyAContainerCanLeak() throws {
    app.create("Shell")
    app.declare("Bar", as: .container(.tabs))
    showAndDismissTabs()
    #expect(try app.leaks == ["orphaned Shell: Parent.children"])
  }

  @Test(arguments: [true, false]) func anOlderHolderOwnsItUnlessAnotherMadeOrWasStated(isStated: Bool) throws {
    app.create("Shell")
    app.hold("Parent", "bar", app.declare("Bar", as: .container(.tabs)))
    if isStated { app.state(.owner("Bar#1", "Shell#1")) } else { app.involve("Bar", .madeBy, "Shell") }
    showAndDismissTabs()
    #expect(try app.leaks == ["orphaned Shell: Parent.children"])
  }

  @Test func aFlowThatWasOnlyHandedTheContainerDoesNotOwnIt() throws {
    app.create("Shell")
    app.hold("Parent", "bar", app.declare("Bar", as: .container(.tabs)))
    showAndDismissTabs()
    #expect(try app.leaks == [])
  }
}
