import NavvizRecorder
import NavvizTrace
import PortableUIKit

/// Leaves whatever a test left open, as a person would.
@MainActor
struct BackOut {
  /// An app may answer each exit with a new screen, so the number of gestures has a limit.
  private static let gestureLimit: Int = 500

  /// Tests back out side by side, but make one gesture at a time, so that a crash has one gesture to blame.
  private static let gestures = TurnQueue()

  let timeline: Timeline
  let waiter: ReleaseWaiter

  func run() async {
    let windows: [UIWindow] = timeline.visibleWindows
    let routers: [AnyObject] = timeline.rootRouters
    guard !windows.isEmpty || !routers.isEmpty else { return }
    timeline.enter(.backOut)
    for window in windows {
      // The driver shows a window that was never shown.
      let user = NavigationDriver(window: window)
      if window.isHidden {
        timeline.add(.note("--back-out skipped a window that the app had hidden."))
      } else {
        await backOut(as: user)
      }
    }
    for router in routers { await backOut(as: NavigationDriver(root: router)) }
  }

  private func backOut(as user: NavigationDriver) async {
    user.givesCallSites = false
    await user.settle()
    var tried: Set<ObjectIdentifier> = []
    for _ in 0..<Self.gestureLimit {
      guard await Self.gestures.takeTurn({ await makeOneGesture(as: user, tried: &tried) }) else { return }
      await waiter.judge(timeline)
    }
    giveUp("--back-out stopped after \(Self.gestureLimit) gestures.")
  }

  /// Makes one gesture, and says whether there was one to make. `tried` holds the sheets and tabs not to try again.
  private func makeOneGesture(as user: NavigationDriver, tried: inout Set<ObjectIdentifier>) async -> Bool {
    var obstacles: [String] = []
    func attempt(_ gesture: Gesture, _ make: () async throws -> Void) async -> Bool {
      timeline.add(.attempt(gesture))
      do {
        try await make()
        return true
      } catch {
        obstacles.append("\(error)")
        return false
      }
    }
    if let exit = nextExit(from: user.state) {
      if let doubt = exit.doubt {
        obstacles.append(doubt)
      } else if exit.isSheet, await attempt(.swipeDown, { try await user.swipeDown() }) {
        return true
      } else if !exit.isSheet, await attempt(.backButton, { try await user.tapBack() }) {
        return true
      }
      for obstacle in obstacles { giveUp("--back-out skipped a flow that cannot be left. \(obstacle)") }
      return await selectTabWithOpenScreens(as: user, tried: &tried)
    }
    // The tabs of a router are left before the controller that hosts it.
    if user.state?.tabs != nil, await selectTabWithOpenScreens(as: user, tried: &tried) { return true }
    if let title = user.hierarchy.cancelButtonTitle, await attempt(.tap, { try await user.tapAlertAction(title) }) {
      return true
    }
    // A sheet that refuses may answer with an alert, whose Cancel would lead back here for ever.
    if let sheet = user.hierarchy.frontModal.map(ObjectIdentifier.init), !tried.contains(sheet) {
      if await attempt(.swipeDown, { try await user.swipeDown() }) { return true }
      tried.insert(sheet)
    }
    if user.hierarchy.canGoBack {
      if await attempt(.backButton, { try await user.tapBack() }) { return true }
      // Why there is no back button says enough, so the swipe's own error is dropped.
      timeline.add(.attempt(.swipeBack))
      if (try? await user.swipeBack()) != nil { return true }
    }
    for obstacle in obstacles { giveUp("--back-out skipped a flow that cannot be left. \(obstacle)") }
    return await selectTabWithOpenScreens(as: user, tried: &tried)
  }

  /// The gesture that leaves a router's front screen. A sheet is swiped down whatever is pushed inside it.
  private func nextExit(from state: VisibleState?) -> (isSheet: Bool, doubt: String?)? {
    if let modal = state?.modal, state?.stack == nil || state?.isCover == false && !modal.isLocked {
      return (true, modal.doubt)
    }
    return state?.stack.map { (false, $0.doubt) }
  }

  private func selectTabWithOpenScreens(as user: NavigationDriver, tried: inout Set<ObjectIdentifier>) async -> Bool {
    let openTab: Int? = user.state?.tabs.flatMap { tabs in
      tabs.withOpenScreens.first { tried.insert($0.identity).inserted && $0.position != tabs.selected }?.position
    }
    if let openTab { return await tapTab(openTab, as: user) }
    guard let tabs = try? user.hierarchy.frontTabs() else { return false }
    if let selected = tabs.selectedViewController { tried.insert(ObjectIdentifier(selected)) }
    for (index, tab) in (tabs.viewControllers ?? []).enumerated() where !tried.contains(ObjectIdentifier(tab)) {
      tried.insert(ObjectIdentifier(tab))
      let stacks: [UINavigationController] = VisibleHierarchy.displayed(in: tab).compactMap {
        $0 as? UINavigationController
      }
      let hasOpenScreens: Bool = stacks.contains { $0.viewControllers.count > 1 }
      if hasOpenScreens, await tapTab(index, as: user) { return true }
    }
    return false
  }

  private func tapTab(_ index: Int, as user: NavigationDriver) async -> Bool {
    timeline.add(.attempt(.tabTap))
    return (try? await user.tapTab(index)) != nil
  }

  private func giveUp(_ reason: String) {
    timeline.add(.note(reason))
    timeline.add(.gap(.unfinishedBackOut))
  }
}
