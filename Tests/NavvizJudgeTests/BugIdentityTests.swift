import Foundation
import NavvizAnalysis
import NavvizExport
import NavvizTrace
import TestSupport
import Testing

struct BugIdentityTests {
  /// A trace in which `Parent`, or a subclass of it, keeps a child of a qualified type.
  private func report(_ qualifiedType: String?, holder: String = "Parent", ignoring: String = "") throws -> Report {
    let app = HandBuiltTrace.withParent()
    if holder != "Parent" { app.open(holder, showing: "Other") }
    app.declare("Coordinator", as: .coordinator, qualifiedType: qualifiedType)
    app.create("Coordinator")
    let list = Hop(holder, "children", declaredIn: "Base", isCollection: true)
    app.state(.reference(Reference(from: app.id(holder), to: "Coordinator#1", path: [list])))
    app.hold("Detail", "delegate", "Coordinator", .weak)
    app.push("Detail")
    app.settle()
    app.pop()
    app.settle()
    return try Report(Trace(tests: [app.test]), ignoring: IgnoreList(data: Data(ignoring.utf8)))
  }

  @Test func aHolderThatOneTestOnlyGuessesIsTheBugThatAnotherConfirms() throws {
    let tests = [true, false].map { isCertain in
      let app = HandBuiltTrace.withParent()
      app.test.name = "certain: \(isCertain)"
      app.open("Child", showing: "Detail")
      app.release("Parent", "Child")
      app.pop()
      app.settle()
      let task = OutsideReference(path: [Hop("Task in poll()", nil, holder: .sleepingTask)], isCertain: isCertain)
      app.state(.heldFromOutside("Child#1", task))
      app.end(survivors: "Child")
      return app.test
    }
    #expect(try Report(Trace(tests: tests)).findings.map(\.occurrences.count) == [2])
  }

  @Test(arguments: ["App.Profile.Coordinator", "Other.Cart.Coordinator"])
  func aTypeInAnotherTypeOrModuleIsAnotherBug(other: String) throws {
    let comparison = try Comparison(old: report("App.Cart.Coordinator"), new: report(other))
    #expect(comparison.added.count == 1)
    #expect(comparison.notRun.map(\.leak.displayName) == ["Cart.Coordinator"])
  }

  @Test func aLeakThatMovesToAnotherSubclassesListIsNew() throws {
    let comparison = try Comparison(old: report("App.Coordinator"), new: report("App.Coordinator", holder: "Sibling"))
    #expect(comparison.added.map(\.leak.pathText) == ["Sibling.children → Coordinator"])
  }

  @Test func theFirstReleasesFingerprintStillMatches() throws {
    let old = try report(nil)
    let comparison = try Comparison(old: old, new: report("App.Cart.Coordinator"))
    #expect(comparison.unchanged.count == 1)
    #expect(comparison.added + comparison.fixed == [])
    #expect(try report("App.Cart.Coordinator", ignoring: "\(old.findings[0].fingerprint) # known").findings == [])
  }

  @Test func aClosureOfTheAppIsTheSuspectBeforeALibrarys() throws {
    func hop(_ type: String, _ field: String?, in module: String) -> Hop { Hop(type, field, scope: module) }
    let app = HandBuiltTrace.withParent()
    app.declare("Child", as: .coordinator, qualifiedType: "App.Child")
    app.open("Child", showing: "Detail")
    app.release("Parent", "Child")
    app.pop()
    app.settle()
    let path = [
      hop("Child", "bag", in: "App.Child"), hop("Sink", "receive", in: "Rx.Sink"), hop("closure", nil, in: "App"),
      hop("Binder", "target", in: "Rx.Binder"), hop("closure", nil, in: "Rx"),
    ]
    app.state(.reference(Reference(from: "Child#1", to: "Child#1", path: path)))
    app.end(survivors: "Child")
    #expect(try Verdict(app.test).leaks.map(\.advice[0].suspectLink) == [2])
  }

  @Test(arguments: [true, false]) func whatTheCountDoesNotConfirmMayHoldIt(isCertain: Bool) throws {
    let app = HandBuiltTrace.withParent()
    app.open("Child", showing: "Detail")
    app.release("Parent", "Child")
    app.pop()
    app.settle()
    app.state(
      .heldFromOutside("Child#1", OutsideReference(path: [Hop("Timer", nil, holder: .timer)], isCertain: isCertain)))
    app.end(survivors: "Child")
    let leak = try #require(Verdict(app.test).leaks.first)
    #expect(leak.headline == "Child \(isCertain ? "is" : "may be") held by a timer")
    #expect((leak.fingerprint == leak.firstReleaseFingerprint) == !isCertain, "a guess stays out of the fingerprint")
  }
}
