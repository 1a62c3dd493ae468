import Foundation
import NavvizRecorder
import NavvizTrace
import PortableUIKit

/// Leaves screens as a person would.
///
/// Each gesture settles first, and again before it returns. One that a person could not make throws a
/// ``GestureError``. The driver keeps its window or its root, and no screen.
///
/// ```swift
/// let user = NavigationDriver(window: window)
/// home.showProfile()
/// try await user.tapBack()
/// ```
@MainActor
public final class NavigationDriver {
  /// Where a back swipe starts.
  public enum SwipeOrigin: Sendable {
    /// The leading edge of the screen.
    case edge
    /// Anywhere in the content, as from iOS 26 on.
    case content
  }

  /// The turns with nothing going on that count as settled. They let a short chain of `async` hops run.
  private static let quietTurns: Int = 3
  private static let timeLimit: TimeInterval = 10

  /// The window in which the gestures are made. For a driver of a router it is empty.
  public let window: UIWindow
  /// False for navviz's own gestures, which have no line in the user's code.
  var givesCallSites: Bool = true
  /// False for the explorer, which does nothing between two gestures.
  var settlesBeforeGestures: Bool = true

  /// The router, or the object that holds it, if the app has no window.
  private let root: AnyObject?
  /// The window or the root, for `deinit`, which cannot read the root itself.
  private let appIdentity: ObjectIdentifier
  private let timeline = DriverTimeline()

  /// Creates a driver for a window. On UIKit it also gives the window a scene, and shows it if it was never shown.
  public init(window: UIWindow) {
    self.window = window
    root = nil
    appIdentity = ObjectIdentifier(window)
    TestWindows.prepare(window)
  }

  /// Creates a driver for a router that has said where it keeps its screens, or for an object that holds one.
  public init(root: AnyObject) {
    window = UIWindow(frame: .zero)
    self.root = root
    appIdentity = ObjectIdentifier(root)
    timeline.update(root: root)
  }

  deinit {
    // A test usually frees its driver just before its app. Objects that the app freed during the test are recorded
    // now, so that they are not taken for part of that teardown.
    Recorder.shared.recordFrees(near: appIdentity)
  }

  var hierarchy: VisibleHierarchy { VisibleHierarchy(window: window) }

  /// The screens in front that are a router's state, as they were when navigation last settled.
  var state: VisibleState? {
    guard let root else { return timeline.current?.visibleState(in: hierarchy.visible) }
    return timeline.current?.drive(root)
  }

  /// Waits until no transition is running and every callback has been delivered. Headless, this takes no real time.
  public func settle() async {
    if let root { timeline.update(root: root) } else { timeline.update(window: window) }
    guard let timeline = timeline.current else { return await waitForQuiet() }
    await timeline.settle(after: waitForQuiet)
  }

  /// Taps the back button.
  public func tapBack(file: StaticString = #filePath, line: UInt = #line) async throws {
    try await perform(file: file, line: line) {
      if let touch = try stateGestures()?.goBack(by: 1, .backButton) { return touch }
      let stack = try hierarchy.frontStack()
      try hierarchy.requireBackButton(in: stack)
      return Touch(.backButton) { stack.popViewController(animated: true) }
    }
  }

  /// Swipes back, and lets go either past the point of no return or before it.
  public func swipeBack(
    cancelled: Bool = false, from origin: SwipeOrigin = .edge, file: StaticString = #filePath, line: UInt = #line
  ) async throws {
    var replay: BackSwipeReplay?
    try await perform(file: file, line: line) {
      let gesture: Gesture = cancelled ? .cancelledSwipeBack : .swipeBack
      if let touch = try stateGestures()?.goBack(by: 1, gesture) { return touch }
      let stack = try hierarchy.frontStack()
      try requireSwipe(in: stack, from: origin)
      return Touch(gesture) { replay = GestureSynthesizer.swipeBack(in: stack, cancelled: cancelled) }
    }
    if cancelled, replay?.poppedWithoutInteraction == true {
      throw GestureError(.unsupported, "The swipe could not be cancelled: the stack popped with no interaction.")
    }
  }

  /// Holds the back button, and picks an earlier screen from its menu.
  public func longPressBack(to screen: UIViewController, file: StaticString = #filePath, line: UInt = #line)
    async throws
  {
    try await perform(file: file, line: line) {
      if hierarchy.isCovered(screen) {
        throw GestureError(
          .covered, "\(name(screen)) is under the modal \(name(hierarchy.layers.last)). Dismiss that first.")
      }
      guard let stack = screen.parent as? UINavigationController, hierarchy.visible.contains(stack),
        stack.viewControllers.dropLast().contains(screen)
      else { throw GestureError(.notFound, "\(name(screen)) is not beneath the top of a visible stack.") }
      try hierarchy.requireBackButton(in: stack)
      return Touch(.longPressBack) { stack.popToViewController(screen, animated: true) }
    }
  }

  /// Holds the back button, and picks the screen that is some way down. A router's path loses them in one write.
  public func longPressBack(by count: Int, file: StaticString = #filePath, line: UInt = #line) async throws {
    try await perform(file: file, line: line) {
      if let touch = try stateGestures()?.goBack(by: count, .longPressBack) { return touch }
      let stack: UINavigationController = try hierarchy.frontStack()
      try hierarchy.requireBackButton(in: stack)
      let beneath: [UIViewController] = stack.viewControllers.dropLast().reversed()
      guard count > 0, count <= beneath.count else {
        throw GestureError(.notFound, "Cannot go back by \(count): the number of screens beneath is \(beneath.count).")
      }
      return Touch(.longPressBack) { stack.popToViewController(beneath[count - 1], animated: true) }
    }
  }

  /// Swipes the front sheet down. If it refuses, its delegate hears of the attempt and this throws.
  public func swipeDown(cancelled: Bool = false, file: StaticString = #filePath, line: UInt = #line) async throws {
    try await perform(file: file, line: line) {
      if let touch = try stateGestures()?.swipeDown(cancelled: cancelled) { return touch }
      let sheet = try hierarchy.frontSheet()
      let blocker: UIViewController? = hierarchy.visible.first(where: \.isModalInPresentation)
      guard GestureSynthesizer.mayDismiss(sheet, isModalInPresentation: blocker != nil) else {
        let cause = blocker.map { "isModalInPresentation is set on \(name($0))" } ?? "its presentation delegate refused"
        throw GestureError(.notDismissible, "\(name(sheet)) cannot be swiped down: \(cause).")
      }
      return Touch(cancelled ? .cancelledSwipeDown : .swipeDown) {
        GestureSynthesizer.swipeDown(sheet, cancelled: cancelled)
      }
    }
  }

  /// Taps a tab, counted from zero. Tapping the selected tab pops its stack to the root.
  public func tapTab(_ index: Int, file: StaticString = #filePath, line: UInt = #line) async throws {
    try await perform(file: file, line: line) {
      if let touch = try stateGestures()?.tapTab(index) { return touch }
      let tabs = try hierarchy.frontTabs()
      let all = tabs.viewControllers ?? []
      guard all.indices.contains(index) else {
        throw GestureError(.notFound, "There is no tab \(index): the bar has \(all.count), counted from zero.")
      }
      let tab: UIViewController = all[index]
      let isRetap: Bool = tab === tabs.selectedViewController
      guard tab.tabBarItem?.isEnabled != false else { throw GestureError(.disabled, "Tab \(index) is disabled.") }
      return Touch(isRetap ? .tabRetap : .tabTap) { GestureSynthesizer.tap(tab, in: tabs) }
    }
  }

  /// Taps an item in a visible bar.
  public func tapBarItem(_ item: UIBarButtonItem, file: StaticString = #filePath, line: UInt = #line) async throws {
    try await perform(file: file, line: line) { try touch(on: item) }
  }

  /// Taps the item in a visible bar that has a title, accessibility label or identifier.
  public func tapBarItem(_ title: String, file: StaticString = #filePath, line: UInt = #line) async throws {
    try await perform(file: file, line: line) {
      guard let item = hierarchy.barItems.first(where: { $0.names.contains(title) }) else {
        throw notFound("bar item", title, among: hierarchy.barItems.compactMap(\.names.first))
      }
      return try touch(on: item)
    }
  }

  /// Taps an item in the visible bars by its position from the left, counted from zero.
  public func tapBarItem(at index: Int, file: StaticString = #filePath, line: UInt = #line) async throws {
    try await perform(file: file, line: line) {
      let items = hierarchy.barItems
      guard items.indices.contains(index) else {
        throw GestureError(.notFound, "There is no bar item \(index): the bars have \(items.count), counted from zero.")
      }
      return try touch(on: items[index])
    }
  }

  /// Taps a button of the front alert, which dismisses it. UIKit has no way to do this.
  public func tapAlertAction(_ title: String, file: StaticString = #filePath, line: UInt = #line) async throws {
    try await perform(file: file, line: line) {
      let alert = hierarchy.layers.last as? UIAlertController
      guard let alert, let action = alert.actions.first(where: { $0.title == title }) else {
        throw notFound("alert button", title, among: alert?.actions.compactMap(\.title) ?? [])
      }
      guard action.isEnabled else { throw GestureError(.disabled, "The alert button \"\(title)\" is disabled.") }
      guard let tap = GestureSynthesizer.tapAction(for: action, in: alert) else {
        throw GestureError(.unsupported, "UIKit has no public way to tap an alert's button.")
      }
      return Touch(.tap, label: title, tap)
    }
  }

  // MARK: Making a gesture

  struct Touch {
    let gesture: Gesture
    let label: String?
    let body: () -> Void

    init(_ gesture: Gesture, label: String? = nil, _ body: @escaping () -> Void) {
      self.gesture = gesture
      self.label = label
      self.body = body
    }
  }

  /// The touch is made and dropped within one turn, so that the driver holds no screen while it waits.
  func perform(file: StaticString = #filePath, line: UInt = #line, _ prepare: () throws -> Touch) async throws {
    if settlesBeforeGestures { await settle() }
    let outcome = Result {
      let touch = try prepare()
      let site = givesCallSites ? SourceSite(file: "\(file)", line: Int(line)) : nil
      guard let timeline = timeline.current else { return touch.body() }
      timeline.perform(touch.gesture, label: touch.label, site: site, touch.body)
    }
    await settle()
    try outcome.get()
  }

  private func stateGestures() throws(GestureError) -> StateGestures? {
    if let state { return StateGestures(state: state, isWholeApp: root != nil) }
    guard let root else { return nil }
    throw GestureError(
      .notFound,
      "\(type(of: root)) shows no screens. Either it has left, or its initializer must end with "
        + "Navviz.track(coordinator: self, showing: [.stack(\\.path)]).")
  }

  private func waitForQuiet() async {
    let deadline = Date() + Self.timeLimit
    var quietTurnCount: Int = 0
    var turnCount: Int = 0
    while quietTurnCount < Self.quietTurns {
      await nextTurn()
      turnCount += 1
      let isBusy: Bool = hierarchy.isBusy
      if isBusy, turnCount >= minimumSettlingTurns, Date() >= deadline { return warnOfEndlessNavigation() }
      quietTurnCount = isBusy ? 0 : quietTurnCount + 1
    }
  }

  private func warnOfEndlessNavigation() {
    let message: String =
      "navviz: navigation did not settle in \(Int(Self.timeLimit)) s. Does a callback start a transition each time?\n"
    try? FileHandle.standardError.write(contentsOf: Data(message.utf8))
  }

  private func touch(on item: UIBarButtonItem) throws -> Touch {
    let label = item.names.first ?? "a bar item"
    guard hierarchy.barItems.contains(item) else {
      throw GestureError(hierarchy.layers.count > 1 ? .covered : .notFound, "\"\(label)\" is in no visible bar.")
    }
    guard item.acceptsTaps else { throw GestureError(.disabled, "The bar item \"\(label)\" is disabled.") }
    guard let tap = GestureSynthesizer.tapAction(for: item) else {
      throw GestureError(.unsupported, "The bar item \"\(label)\" has no UIAction, and a selector cannot be sent here.")
    }
    return Touch(.tap, label: label, tap)
  }

  private func requireSwipe(in stack: UINavigationController, from origin: SwipeOrigin) throws {
    func refusal(_ cause: String) -> GestureError {
      GestureError(.disabled, "\(name(stack.topViewController)) cannot be swiped back: \(cause).")
    }
    guard let recognizer = GestureSynthesizer.recognizer(in: stack, isFromEdge: origin == .edge), recognizer.isEnabled
    else {
      throw refusal("the recognizer is disabled")
    }
    // An app that replaces the recognizer's delegate also replaces UIKit's conditions for a swipe.
    guard GestureSynthesizer.hasSystemDelegate(recognizer, in: stack) else {
      if !GestureSynthesizer.mayBegin(recognizer) { throw refusal("the recognizer's delegate refused") }
      return
    }
    guard stack.viewControllers.count > 1 else { return try hierarchy.requireBackButton(in: stack) }
    if let obstacle = stack.backButtonObstacle { throw refusal(obstacle) }
    if GestureSynthesizer.delegateSuppliesAnimators(in: stack) {
      throw refusal("the delegate implements animationControllerFor")
    }
  }

  func notFound(_ what: String, _ title: String, among titles: [String]) -> GestureError {
    let others = titles.isEmpty ? "There is none." : "There are: \(titles.joined(separator: ", "))."
    return GestureError(.notFound, "No visible \(what) is called \"\(title)\". \(others)")
  }
}
