import Foundation
import NavvizHooks
import Testing

/// With no trait, nothing says that the first test has ended when the second dies.
@MainActor @Suite(.serialized)
struct KilledWithoutTrait {
  @Test func first() async {
    let app = await App()
    #expect(app.stack.viewControllers.count == 1)
  }

  @Test func second() async {
    let app = await App()
    Navviz.mark("last words")
    #expect(kill(getpid(), SIGKILL) == 0 && app.stack.viewControllers.count == 1)
  }
}
