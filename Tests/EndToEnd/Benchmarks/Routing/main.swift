// Prints the seconds that a fixed run of router calls takes. The stack is in no window, so that no transition runs and
// the hooks are as large a share of the work as they can be.
import Foundation
import NavvizRouting
import PortableUIKit

final class Flow: Coordinator {
  private let screen = UIViewController()
  override func toPresentable() -> UIViewController { screen }
}

let root = Coordinator(router: Router())
root.router.setRootModule(UIViewController())
let start = Date()
for _ in 0..<20_000 {
  root.pushChild(Flow(router: root.router), animated: false)
  root.router.popModule(animated: false)
}
precondition(root.childCoordinators.isEmpty)
print(Date().timeIntervalSince(start))
