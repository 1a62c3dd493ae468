import PortableUIKit
import Testing

// Each line that a step must point to names that step in a comment.
private final class Host: Coordinator {
  func open() {
    let guest = Guest(router: router)  // site: create Guest
    childCoordinators.append(guest)
    guest.start(animated: false)
  }
}

private final class Guest: Coordinator {
  func start(animated: Bool) {
    router.push(DetailScreen())  // site: push DetailScreen
  }

  func showSheet() {
    router.navigationController.present(Screen(), animated: false)  // site: present Screen
  }
}

@MainActor @Suite(.navviz)
struct CallSites {
  @Test func plainCalls() async {
    let app = await App()
    let host = Host(router: app.parent.router)  // site: create Host
    host.open()
    await app.user.settle()
    (host.childCoordinators.first as? Guest)?.showSheet()
    await app.user.settle()
    app.stack.dismiss(animated: false)  // site: dismiss Screen
    await app.user.settle()
    app.stack.popViewController(animated: false)  // site: pop DetailScreen
    host.childCoordinators = []
    await app.user.settle()
  }
}
