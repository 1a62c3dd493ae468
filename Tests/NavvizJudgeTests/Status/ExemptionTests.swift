import NavvizAnalysis
import NavvizJudge
import NavvizTrace
import TestSupport
import Testing

struct ExemptionTests {
  private let app = HandBuiltTrace.withParent()

  @Test(arguments: Exemption.allCases) func eachNeedsOnlyItsEvidence(exemption: Exemption) throws {
    let subject = build(exemption)
    let status = try app.status(of: subject)
    #expect(status == .expected(exemption))
    #expect(try app.leaks == [])
  }

  @Test func aScreenLeftInAVariableIsNoCache() throws {
    app.hold("Parent", by: [property("tabs", .variable)], "Detail")
    visitScreen()
    #expect(try app.leaks == ["orphaned Detail: Parent.tabs"])
  }

  @Test func theTestCaseDoesNotExcuseACycle() throws {
    finishChild()
    app.declare("Case", as: .root)
    app.hold("Case", "sut", "Child")
    app.hold("Child", "onDone closure", "Child")
    app.end(survivors: "Case", "Child")
    #expect(try app.leaks == ["retained Child: Child.onDone closure"])
  }

  @Test func aSubscriptionIsNotSharing() throws {
    leaveModel(heldBy: "service Signal.listeners[] closure", age: .newer)
    #expect(try app.leaks == ["retained Model: Parent.service Signal.listeners closure"])
  }

  @Test func modelsThatPileUpAreNoCache() throws {
    for number in 1...2 { leaveModel(number, heldBy: "models[]", age: .newer) }
    app.step(.judge)
    #expect(try app.leaks == Array(repeating: "retained Model: Parent.models", count: 2))
  }

  /// Builds the least that earns an exemption, and returns the object that has it.
  private func build(_ exemption: Exemption) -> String {
    switch exemption {
    case .inUse:
      return "Parent"
    case .madeBySystem:
      app.state(.madeBySystem(app.declare("Detail")))
      visitScreen()
      return "Detail"
    case .leaving:
      app.open("Child", showing: "Detail")
      app.pop()
    case .notShownYet:
      app.create("Child")
      app.hold("Parent", "children[]", "Child")
      app.settle()
    case .openAtEnd:
      app.open("Child", showing: "Detail")
      app.end(survivors: "Child")
    case .reusable:
      app.open("Child", showing: "Detail")
      app.create("Child", isReusable: true)
      app.pop()
      app.settle()
    case .olderThanTest, .rootOfApp:
      return buildRoot(isOlder: exemption == .olderThanTest)
    case .cachedScreen:
      app.hold("Parent", by: [property("detail", .constant)], "Detail")
      visitScreen()
      return "Detail"
    case .shownAgain:
      app.hold("Parent", by: [property("detail", .variable)], "Detail")
      for _ in 0..<2 { visitScreen() }
      return "Detail"
    case .constantProperty, .partOfExcused:
      app.open("Child", showing: "Detail")
      app.release("Parent", "Child")
      app.hold("Parent", by: [property("settings", .constant)], "Child")
      app.hold("Child", "screens[]", "Detail")
      app.pop(isFreed: false)
      app.settle()
      if exemption == .partOfExcused { return "Detail" }
    case .partOfRouter:
      buildRouter()
    case .hiddenWindow:
      app.declare("Overlay", as: .window)
      app.hold("Parent", by: [property("overlay", .variable)], "Overlay")
      app.show(["Detail"], in: "Overlay", by: .setRoot)
      app.settle()
      var hidden = ContainerState(children: ["Detail#1"], visible: ["Detail#1"])
      hidden.isHidden = true
      app.state(.layout("Overlay#1", hidden))
      app.settle()
      return "Detail"
    case .sharedModel:
      return leaveModel(heldBy: "account", age: .newer)
    case .olderModel:
      return leaveModel(heldBy: "onChange closure", age: .older)
    case .cachedModel:
      return leaveModel(heldBy: "models[]", age: .newer)
    case .eventSource:
      var closure = Hop("closure", nil)
      closure.function = "closure in Model.sink(_:)"
      app.hold(
        "Parent", by: [Hop("Parent", "bag", isCollection: true), Hop("Token", "cancel"), closure], declareModel(1))
      return leaveModel(heldBy: nil, age: .newer)
    case .partOfLibrary:
      app.declare("Model", as: .dependent, qualifiedType: "RxSwift.Model")
      return leaveModel(heldBy: nil, age: .newer)
    case .heldByTestCase:
      app.hold(app.declare("Case", as: .root), "sut", finishChild())
      app.settle()
    case .heldBySpy:
      app.state(.router(app.declare("Spy", as: .root), isMock: true))
      app.hold("Spy", "completions[] closure", finishChild())
      app.settle()
    case .invalidTimer:
      finishChild()
      app.state(.heldFromOutside("Child#1", OutsideReference(path: [Hop("Timer", nil, holder: .invalidTimer)])))
      app.end(survivors: "Child")
    }
    return "Child"
  }

  private func property(_ name: String, _ mutability: Hop.Mutability) -> Hop {
    var hop = Hop("Parent", name)
    hop.mutability = mutability
    return hop
  }

  private func visitScreen() {
    app.push("Detail")
    app.settle()
    app.pop(isFreed: false)
    app.settle()
  }

  @Test(arguments: [
    (Hop("Assign<Model, Int>", "object", scope: "Signals.Assign"), true),
    (Hop("Conduit<Model>", "downstream", scope: "OpenCombine.Conduit"), true),
    (Hop("CurrentValueSubject<Model, Never>", "currentValue", scope: "OpenCombine.CurrentValueSubject"), false),
  ])
  func aSubscriptionWithNoClosureIsNoSharing(last: Hop, isLeak: Bool) throws {
    app.hold(
      "Parent", by: [Hop("Parent", "store"), Hop("Store", "prices"), last], leaveModel(heldBy: nil, age: .newer))
    app.settle()
    #expect(try app.leaks.count == (isLeak ? 1 : 0))
  }

  @discardableResult
  private func finishChild() -> String {
    app.open("Child", showing: "Detail")
    app.release("Parent", "Child")
    app.pop()
    app.settle()
    return "Child"
  }

  private func declareModel(_ number: Int) -> String { app.declare("Model#\(number)", as: .dependent) }

  @discardableResult
  private func leaveModel(_ number: Int = 1, heldBy path: String?, age: DependentAge) -> String {
    app.push("Detail#\(number)")
    app.settle()
    app.pop()
    let model = declareModel(number)
    app.state(.dependency(model, of: "Detail#\(number)", age: age))
    if let path { app.hold("Parent", path, model) }
    app.settle()
    return model
  }

  /// A root that runs one flow, which then ends.
  private func buildRoot(isOlder: Bool) -> String {
    app.show([])
    app.free("Parent", "Home")
    app.declare("Root", as: .coordinator, origin: isOlder ? .beforeTest : .thisTest)
    app.create("Root")
    app.open("Child", showing: "Detail", from: "Root")
    app.pop()
    app.free("Child")
    app.settle()
    return "Root"
  }

  /// A router that makes a flow in its initializer, and shows that flow once as a value.
  private func buildRouter() {
    app.create("Child")
    app.create("Router")
    app.state(.router("Router#1", isMock: false))
    app.hold("Parent", "router", "Router")
    app.hold("Router", "child", "Child")
    for value in [app.declare("Values", as: .container(.stack)), app.declare("First"), app.declare("Route")] {
      app.state(.state(value, of: "Router#1"))
    }
    app.involve("Route", .payload, "Child")
    app.push("First", on: "Values")
    app.present("Values")
    app.push("Route", on: "Values")
    app.settle()
    app.pop(from: "Values")
    app.settle()
  }
}
