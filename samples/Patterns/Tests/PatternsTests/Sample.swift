import NavvizTesting
import PortableUIKit

@testable import Patterns

enum Sample: CaseIterable {
  case router, container, screenOwned, backReporting, controller, ownBaseClass

  @MainActor var explorer: NavigationExplorer {
    NavigationExplorer { window in
      switch self {
      case .router:
        let home = HomeCoordinator(window: window)
        home.start()
        return home
      case .container: return AccountCreationCoordinator.start(in: window)
      case .screenOwned: return InboxCoordinator.start(in: window)
      case .backReporting: return AuthCoordinator(window: window)
      case .controller: return RecipeListScreen.start(in: window)
      case .ownBaseClass: return FeedCoordinator(window: window)
      }
    }
  }

  /// The coordinator that leaks in this build.
  var leaks: [String] {
    #if USUAL_BUG
      switch self {
      case .router: ["SignInCoordinator"]
      case .container: ["AvatarSelectionCoordinator"]
      case .screenOwned: ["ThreadCoordinator"]
      case .backReporting: ["WalkthroughCoordinator"]
      case .controller: ["RecipeCoordinator"]
      case .ownBaseClass: ["SettingsCoordinator"]
      }
    #else
      []
    #endif
  }
}
