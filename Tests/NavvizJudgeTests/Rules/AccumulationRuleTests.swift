import NavvizTrace
import TestSupport
import Testing

struct AccumulationRuleTests {
  private let app = HandBuiltTrace.withParent()

  private func add(_ numbers: ClosedRange<Int>, afterEach: (String) -> Void = { _ in }) {
    for number in numbers {
      app.create("Child#\(number)")
      app.hold("Parent", "children[]", "Child#\(number)")
      afterEach("Child#\(number)")
      app.settle()
    }
  }

  @Test(arguments: [(2, 0), (3, 3), (5, 5)]) func threeRisesAreNeeded(rises: Int, leakCount: Int) throws {
    add(1...rises)
    #expect(try app.leaks == Array(repeating: "accumulating Child: Parent.children", count: leakCount))
  }

  @Test func aPileThatFallsOnceIsStillAPile() throws {
    add(1...4)
    app.free("Child#1")
    app.settle()
    #expect(try app.leaks == Array(repeating: "accumulating Child: Parent.children", count: 3))
  }

  @Test(arguments: [("RowModel", 1), ("Entry", 3)]) func modelsMayGrowWithALiveScreensContent(
    type: String, pageSize: Int
  ) throws {
    for number in 1...4 * pageSize {
      app.create("\(type)#\(number)")
      app.hold("Parent", "rows[]", "\(type)#\(number)")
      if number.isMultiple(of: pageSize) { app.settle() }
    }
    #expect(try app.leaks == [])
  }

  @Test func aCountMayGrowWithTheScreens() throws {
    add(1...4) { child in
      let screen = child.replacing("Child", with: "Page")
      app.state(.owner(app.declare(screen), "Parent#1"))
      app.push(screen)
    }
    #expect(try app.leaks == [])
  }

  @Test func flowsThatAreUsedLaterWereMadeAheadOfUse() throws {
    add(1...3)
    app.hold("Detail", "delegate", "Child#2", .weak)
    app.push("Detail")
    app.settle()
    #expect(try app.leaks == [])
  }

  @Test func coordinatorsThatEachServeAScreenOfTheirOwnAreSound() throws {
    app.show(["Home", "Page#1", "Page#2", "Page#3"])
    app.settle()
    add(1...3) { child in app.hold(child.replacing("Child", with: "Page"), "helper", child, .weak) }
    #expect(try app.leaks == [])
  }
}
