import PortableUIKit

/// The coordinators share only this protocol.
@MainActor
protocol Coordinator: AnyObject {
  func start()
}

final class NoteListScreen: UIViewController {}

final class EditorScreen: UIViewController {
  var onPop: (() -> Void)?

  override func didMove(toParent parent: UIViewController?) {
    super.didMove(toParent: parent)
    if parent == nil { onPop?() }
  }
}

final class ShareScreen: UIViewController {}

final class NotesCoordinator: Coordinator {
  let navigation = UINavigationController()
  private var children: [any Coordinator] = []

  func start() { navigation.setViewControllers([NoteListScreen()], animated: false) }

  func editNote() {
    let editor = EditorCoordinator(navigation: navigation)
    editor.onFinish = { [weak self, weak editor] in self?.children.removeAll { $0 === editor } }
    children.append(editor)
    editor.start()
  }

  /// This has the sample's leak: nothing removes the child when its sheet is swiped down.
  func shareNote() {
    let share = ShareCoordinator(presenter: navigation)
    children.append(share)
    share.start()
  }
}

final class EditorCoordinator: Coordinator {
  var onFinish: (() -> Void)?
  private let navigation: UINavigationController

  init(navigation: UINavigationController) { self.navigation = navigation }

  func start() {
    let screen = EditorScreen()
    screen.onPop = { [weak self] in self?.onFinish?() }
    navigation.pushViewController(screen, animated: true)
  }
}

final class ShareCoordinator: Coordinator {
  private let presenter: UIViewController

  init(presenter: UIViewController) { self.presenter = presenter }

  func start() { presenter.present(ShareScreen(), animated: true) }
}
