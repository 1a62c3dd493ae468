import NavvizAnalysis
import NavvizHooks
import NavvizTesting
import PortableUIKit
import TestSupport
import Testing

private final class Page: UIViewController {
  weak var delegate: AnyObject?
}

/// Makes a new screen each time that it is shown, and is linked to it in one of three ways.
@MainActor
private final class Cached {
  private let style: Int
  private weak var weakPage: Page?
  private var page: Page?

  init(style: Int) {
    self.style = style
    Navviz.track(coordinator: self)
  }

  func show(in stack: UINavigationController) {
    let page = Page()
    if style == 0 { page.delegate = self } else if style == 1 { weakPage = page } else { self.page = page }
    stack.pushViewController(page, animated: true)
  }
}

@MainActor
private final class Keeper {
  let stack = UINavigationController(rootViewController: UIViewController())
  var list: [Cached] = []
  var archive: [Cached] = []

  init(window: UIWindow) {
    Navviz.track(coordinator: self)
    window.rootViewController = stack
  }
}

/// The recorder stops looking at most objects of a mass leak, which must not change a verdict.
@MainActor
struct MassLeakTests {
  @Test(arguments: 0..<9) func flowsThatAreShownAgainMovedOrReleasedAreJudgedRightly(seed: Int) async throws {
    var random = SeededGenerator(seed: seed)
    var expected: [String] = []
    let test = try await record {
      let user = NavigationDriver(window: UIWindow())
      let keeper = Keeper(window: user.window)
      await user.settle()
      for _ in 0..<90 {
        keeper.list.append(Cached(style: seed % 3))
        keeper.list.last?.show(in: keeper.stack)
        try await user.tapBack()
      }
      for _ in 0..<6 {
        let index = random.below(keeper.list.count + keeper.archive.count)
        switch random.below(3) {
        case 0:
          (keeper.list + keeper.archive)[index].show(in: keeper.stack)
          try await user.tapBack()
        case 1: (keeper.list, keeper.archive) = (keeper.archive, keeper.list)
        default: if index < keeper.list.count { keeper.list.remove(at: index) }
        }
        await user.settle()
      }
      for (field, flows) in [("archive", keeper.archive), ("list", keeper.list)] {
        expected += flows.map { _ in "orphaned Cached: Keeper.\(field)" }
      }
    }
    #expect(try Verdict(test).summaries.sorted() == expected)
    #expect(expected.count > 80)
  }

  @Test func anOldFlowThatIsShownAgainCanBeReleasedEarly() async throws {
    let test = try await record {
      let user = NavigationDriver(window: UIWindow())
      let keeper = Keeper(window: user.window)
      for _ in 0..<60 {
        keeper.list.append(Cached(style: 0))
        keeper.list.last?.show(in: keeper.stack)
        try await user.tapBack()
      }
      keeper.list[0].show(in: keeper.stack)
      await user.settle()
      keeper.list = []
      await user.settle()
    }
    #expect(try Verdict(test).summaries == ["released-early Cached: Page.delegate"])
  }
}
