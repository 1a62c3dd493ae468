import NavvizAnalysis
import NavvizTrace
import TestSupport
import Testing

/// Two types of one name, such as `Cart.Coordinator` and `Profile.Coordinator`, are never taken for each other.
struct NamesakeTests {
  @Test func aTypeThatWasShownDoesNotCoverItsNamesake() throws {
    let app = HandBuiltTrace.withParent()
    app.declare("Coordinator", as: .coordinator, qualifiedType: "App.Cart.Coordinator")
    app.open("Coordinator", showing: "Detail")
    app.declare("Coordinator#2", as: .coordinator, qualifiedType: "App.Profile.Coordinator")
    app.create("Coordinator#2")
    app.settle()
    let report = try Report(Trace(tests: [app.test]))
    #expect(report.coverage.warningOfUnshownTypes?.contains("not checked: Profile.Coordinator.") == true)
    #expect(report.notes.map { $0.message.prefix { $0 != "," } } == ["Profile.Coordinator never showed a screen"])
  }

  @Test func eachHasItsOwnExits() throws {
    let app = HandBuiltTrace.withParent()
    for (number, feature) in zip(1..., ["Cart", "Profile"]) {
      app.declare("Coordinator#\(number)", as: .coordinator, qualifiedType: "App.\(feature).Coordinator")
      app.open("Coordinator#\(number)", showing: feature)
    }
    #expect(try Verdict(app.test).flows.exits.keys.sorted() == ["Cart.Coordinator", "Profile.Coordinator"])
  }

  @Test(arguments: ["App.Profile.ViewModel", "App.Cart.ViewModel"])
  func aViewModelFoldsOnlyIntoALeakThroughItsOwnType(typeOnPath: String) throws {
    let app = HandBuiltTrace.withParent()
    app.open("Child", showing: "Detail")
    app.release("Parent", "Child")
    app.pop()
    app.settle()
    let timer = Hop("Timer", nil, holder: .timer)
    app.state(
      .heldFromOutside("Child#1", OutsideReference(path: [timer, Hop("ViewModel", "flow", scope: typeOnPath)])))
    app.state(
      .dependency(app.declare("ViewModel", as: .dependent, qualifiedType: "App.Profile.ViewModel"), of: "Detail#1"))
    app.state(.heldFromOutside("ViewModel#1", OutsideReference(path: [timer])))
    app.end(survivors: "Child", "ViewModel")
    let subjects = try Verdict(app.test).leaks.map(\.displayName).sorted()
    #expect(subjects == (typeOnPath == "App.Cart.ViewModel" ? ["Child", "Profile.ViewModel"] : ["Child"]))
  }
}
