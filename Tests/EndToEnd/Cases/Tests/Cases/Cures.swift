import NavvizTesting
import PortableUIKit
import Testing

/// Weak references show that each leak is there, and that it is gone once the advice is followed.
@MainActor @Suite(.navviz)
struct Cures {
  enum Cure: CaseIterable {
    case assignment, combineSubscription, rxSubscription, subscription, displayLink, scriptMessageHandler, container
    case timer, observer, dispatchBlock, streamTask, suspendedTask, continuationTask
    case library, backReference, collection, singleton, injected, inheritedMethod, captureOfAnother, twoHolders
  }

  private func makeScreen(for cure: Cure, services: CureServices, isMended: Bool) -> CuredScreen? {
    switch cure {
    case .assignment: AssignmentScreen()
    case .combineSubscription: CombineSubscriptionScreen()
    case .rxSubscription: RxSubscriptionScreen()
    case .subscription: SubscriptionScreen()
    case .displayLink: DisplayLinkScreen()
    case .scriptMessageHandler: ScriptMessageHandlerScreen()
    case .container: ContainerScreen.make(with: services.container, isMended: isMended)
    case .timer: TimerScreen()
    case .observer: ObserverScreen()
    case .dispatchBlock: DispatchBlockScreen()
    case .streamTask: StreamTaskScreen()
    case .suspendedTask: SuspendedTaskScreen()
    case .continuationTask: ContinuationTaskScreen()
    case .library: LibraryScreen()
    case .backReference: BackReferenceScreen()
    case .singleton: SingletonScreen()
    case .injected: InjectedScreen()
    case .inheritedMethod: InheritedMethodScreen()
    case .collection: CollectionScreen()
    case .captureOfAnother: CaptureOfAnotherScreen()
    case .twoHolders: TwoHoldersScreen()
    }
  }

  private func visit(_ cure: Cure, isMended: Bool, hasOperator: Bool = false, times: Int = 1) async throws {
    let (app, services) = (await App(), CureServices())
    app.parent.kept = services
    weak var witness: CuredScreen?
    for _ in 0..<times {
      do {
        let screen = try #require(makeScreen(for: cure, services: services, isMended: isMended))
        (screen.isMended, screen.hasOperator, witness) = (isMended, hasOperator, screen)
        screen.begin(services)
        app.parent.router.push(screen)
      }
      await app.user.settle()
      if isMended { witness?.mend(services) }
      try await app.user.tapBack()
    }
    for _ in 0..<100 where isMended && witness != nil { try await Task.sleep(for: .milliseconds(10)) }
    #expect((witness == nil) == isMended)
  }

  @Test(arguments: Cure.allCases, [false, true]) func screen(cure: Cure, mended: Bool) async throws {
    try await visit(cure, isMended: mended)
  }

  @Test(arguments: [Cure.assignment, .combineSubscription, .rxSubscription], [false, true])
  func screenVisitedThrice(cure: Cure, hasOperator: Bool) async throws {
    try await visit(cure, isMended: false, hasOperator: hasOperator, times: 3)
  }

  @Test(arguments: [false, true]) func rootSwap(mended: Bool) async {
    let (user, launch) = (NavigationDriver(window: UIWindow()), Launch(router: Router()))
    launch.showSection(in: user.window, isMended: mended)
    weak let witness = launch.childCoordinators.first
    await user.settle()
    launch.showSection(in: user.window, isMended: mended)
    await user.settle()
    #expect((witness == nil) == mended)
  }

  @Test(arguments: [false, true]) func presenterLeaves(mended: Bool) async {
    let app = await App()
    weak var witness: UIViewController?
    do {
      let (presenter, modal) = (HomeScreen(), ModalScreen())
      witness = modal
      app.user.window.rootViewController = presenter
      presenter.present(modal, animated: false)
      await app.user.settle()
      if mended { presenter.dismiss(animated: false) }
      await app.user.settle()
    }
    app.user.window.rootViewController = app.stack  // mend: presenterLeaves
    await app.user.settle()
    #expect((witness == nil) == mended)
  }
}

private final class ModalScreen: UIViewController {}

private final class Section: Coordinator {
  func show(in window: UIWindow) {
    router.setRootModule(DetailScreen())
    window.rootViewController = router.navigationController
  }
}

private final class Launch: Coordinator {
  func showSection(in window: UIWindow, isMended: Bool) {
    let old = childCoordinators.first
    let section = Section(router: Router())
    addChild(section)  // mend: rootSwap
    section.show(in: window)
    if isMended { removeChild(old) }
  }
}
