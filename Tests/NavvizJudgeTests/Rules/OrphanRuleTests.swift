import NavvizTrace
import TestSupport
import Testing

struct OrphanRuleTests {
  private let app = HandBuiltTrace.withParent()
  private let inList = ["orphaned Child: Parent.children"]

  private func leaveChild() {
    app.open("Child", showing: "Detail")
    app.pop()
    app.settle()
  }

  @Test func aFinishedChildThatItsParentHoldsIsAnOrphan() throws {
    leaveChild()
    #expect(try app.leaks == inList)
  }

  @Test func itStaysAnOrphanThoughItGoesWithTheApp() throws {
    leaveChild()
    app.end()
    #expect(try app.leaks == inList)
  }

  @Test func aChildThatGoesBeforeNavigationSettlesIsSound() throws {
    app.open("Child", showing: "Detail")
    app.pop()
    app.free("Child")
    app.settle()
    #expect(try app.leaks == [])
    #expect(try app.notes == [])
  }

  @Test func aChildThatGoesLaterGetsANote() throws {
    leaveChild()
    app.free("Child")
    app.settle()
    #expect(try app.leaks == [])
    #expect(try app.notes == ["released-late"])
  }

  @Test(arguments: [false, true]) func aParentMayLetGoAfterTheTestHasDroppedItsWindow(hasWaited: Bool) throws {
    leaveChild()
    app.free("Window")
    app.settle()
    app.step(.bodyEnd)
    if hasWaited { app.step(.wait) }
    app.free("Child")
    app.end()
    #expect(try app.leaks == [])
    #expect(try app.notes == [hasWaited ? "released-late" : "cut-short"])
  }

  @Test func aChildThatGoesWithItsParentAfterTheWindowHasLeaked() throws {
    leaveChild()
    app.free("Window")
    app.settle()
    app.step(.bodyEnd)
    app.step(.wait)
    app.free("Parent", "Child")
    app.end()
    #expect(try app.leaks == ["orphaned Child: Parent.children"])
  }

  @Test func aChildThatOnlyTheTestCaseHoldsIsSound() throws {
    leaveChild()
    app.declare("Tests", as: .root)
    app.hold("Tests", "child", "Child")
    app.release("Parent", "Child")
    app.settle()
    #expect(try app.leaks == [])
  }

  @Test func aHolderThatIsFoundLaterCounts() throws {
    app.open("Child", showing: "Detail")
    app.release("Parent", "Child")
    app.pop()
    app.settle()
    app.hold("Parent", "bus Bus.observers[] closure", "Child")
    app.settle()
    #expect(try app.leaks == ["orphaned Child: Parent.bus Bus.observers closure"])
  }

  @Test func aChildInAListIsNotExcusedByShowingAScreenAgain() throws {
    leaveChild()
    app.hold("Detail#2", "delegate", "Child", .weak)
    app.push("Detail#2")
    app.pop()
    app.settle()
    #expect(try app.leaks == inList)
  }

  @Test func twoChildrenThatEachPausedOnceAreOrphans() throws {
    for number in 1...2 {
      app.open("Child#\(number)", showing: "First#\(number)")
      app.pop()
      app.settle()
      app.hold("Second#\(number)", "delegate", "Child#\(number)", .weak)
      app.push("Second#\(number)")
      app.pop()
      app.settle()
      #expect(try app.leaks == (number == 1 ? inList : inList + inList))
    }
  }

  @Test func aReusableChildIsSound() throws {
    leaveChild()
    app.create("Child", isReusable: true)
    #expect(try app.leaks == [])
  }

  @Test func screensAndDescendantsFoldIntoTheOrphan() throws {
    app.open("Child", showing: "Detail")
    app.hold("Child", "screen", "Detail")
    app.open("Grandchild", showing: "Editor", from: "Child")
    app.show(["Home"])
    app.settle()
    #expect(try app.leaks == inList)
  }

  @Test func aDescendantThatLeakedEarlierStaysApart() throws {
    app.open("Child", showing: "Detail")
    app.open("Grandchild", showing: "Editor", from: "Child")
    for _ in 1...2 {
      app.pop()
      app.settle()
    }
    #expect(try app.leaks == ["orphaned Grandchild: Child.children"] + inList)
  }

  @Test(arguments: [("cached", []), ("pages[]", ["orphaned Detail: Parent.pages"])])
  func itsOwnerMayKeepAScreenInAPropertyButNotInAList(field: String, leaks: [String]) throws {
    app.hold("Parent", field, "Detail")
    app.push("Detail")
    app.pop(isFreed: false)
    app.settle()
    #expect(try app.leaks == leaks)
  }

  @Test func outsideAWindowThereIsOnlyANote() throws {
    let app = HandBuiltTrace.withParent(hasWindow: false)
    app.open("Child", showing: "Detail")
    app.pop()
    app.settle()
    #expect(try app.leaks == [])
    #expect(try app.notes == ["no-window"])
  }

  @Test func anExitThatNeverSettlesGetsANote() throws {
    app.open("Child", showing: "Detail")
    app.pop()
    app.end()
    #expect(try app.leaks == [])
    #expect(try app.notes == ["unsettled"])
  }
}
