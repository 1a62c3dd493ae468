import NavvizRecorder
import PortableUIKit

/// Leaves whatever a test left open, as a person would.
@MainActor
struct BackOut {
  /// An app may answer each exit with a new screen.
  private static let gestureLimit: Int = 500

  let timeline: Timeline

  func run() async {
    let windows = timeline.visibleWindows
    guard !windows.isEmpty else { return }
    timeline.enter(.backOut)
    for window in windows {
      let user = NavigationDriver(window: window)
      user.givesCallSites = false
      await user.settle()
      var tried: Set<ObjectIdentifier> = []
      var gestures = 0
      while gestures < Self.gestureLimit, await leaveSomething(as: user, tried: &tried) {
        gestures += 1
        await TestEnding.awaitCleanUp(in: timeline, as: user, onlyBackOut: true)
      }
      if gestures == Self.gestureLimit { timeline.note("--back-out stopped after \(gestures) gestures.") }
    }
  }

  /// Makes one gesture, and says whether there was one to make.
  private func leaveSomething(as user: NavigationDriver, tried: inout Set<ObjectIdentifier>) async -> Bool {
    var obstacles: [String] = []
    func attempt(_ gesture: () async throws -> Void) async -> Bool {
      do {
        try await gesture()
        return true
      } catch {
        obstacles.append("\(error)")
        return false
      }
    }
    let cancel = (user.stage.layers.last as? UIAlertController)?.actions.first { $0.style == .cancel }?.title
    if let cancel, await attempt({ try await user.tapAlertAction(cancel) }) { return true }
    if user.stage.layers.count > 1 {
      // A sheet that refuses may answer with an alert, whose Cancel would lead back here for ever.
      let isUntried = user.stage.layers.last.map { tried.insert(ObjectIdentifier($0)).inserted } == true
      let sheet = user.stage.layers.last.map(ObjectIdentifier.init)
      if isUntried, await attempt({ try await user.swipeDown() }) {
        if let sheet { tried.remove(sheet) }
        return true
      }
    }
    if ((try? user.stage.frontStack())?.viewControllers.count ?? 0) > 1 {
      let before = obstacles.count
      if await attempt({ try await user.tapBack() }) { return true }
      if await attempt({ try await user.swipeBack() }) { return true }
      obstacles.removeSubrange((before + 1)...)
    }
    for obstacle in obstacles { timeline.note("--back-out skipped a flow that cannot be left. \(obstacle)") }

    guard let tabs = try? user.stage.frontTabs() else { return false }
    if let selected = tabs.selectedViewController { tried.insert(ObjectIdentifier(selected)) }
    for (index, tab) in (tabs.viewControllers ?? []).enumerated() where tried.insert(ObjectIdentifier(tab)).inserted {
      let isDeep = Stage.displayed(in: tab).contains { ($0 as? UINavigationController)?.viewControllers.count ?? 0 > 1 }
      if isDeep, await attempt({ try await user.tapTab(index) }) { return true }
    }
    return false
  }
}
