// A coordinator that is a view controller: a plain list screen pushes a detail flow, which pushes an editor.
// The usual bug: the screen keeps the coordinator in a property, so it outlives the back button.
import NavvizRouting
import PortableUIKit

final class RecipeScreen: UIViewController {}
final class EditorScreen: UIViewController {}

final class RecipeListScreen: UIViewController {
  #if USUAL_BUG
    private var coordinator: RecipeCoordinator?
  #endif

  static func start(in window: UIWindow) -> UINavigationController {
    let stack = UINavigationController(rootViewController: RecipeListScreen())
    window.rootViewController = stack
    return stack
  }

  override func viewDidLoad() {
    super.viewDidLoad()
    addButton("Recipe") { [weak self] in self?.showRecipe() }
  }

  private func showRecipe() {
    let coordinator = RecipeCoordinator(stack: navigationController)
    #if USUAL_BUG
      self.coordinator = coordinator
    #endif
    coordinator.start()
  }
}

final class RecipeCoordinator: CoordinatorViewController {
  func start() {
    let screen = RecipeScreen()
    screen.addButton("Edit") { [weak self] in EditorCoordinator(stack: self?.stack).start() }
    start(with: screen)
  }
}

final class EditorCoordinator: CoordinatorViewController {
  func start() {
    let screen = EditorScreen()
    screen.addButton("Save") { [weak self] in self?.finish() }
    start(with: screen)
  }
}
