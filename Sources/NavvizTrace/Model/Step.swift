/// One navigation action or change of ownership, with what it changed.
package struct Step: Equatable, Sendable {
  package enum Action: String, Sendable {
    case push, pop, setStack, present, dismiss, selectTab, setTabs, setRoot, embed, unembed
    /// A swipe was cancelled, and what it removed is back.
    case cancel
    /// UIKit refused the presentation of the step before.
    case refuse
    /// A window was hidden, or its scene disconnected.
    case hideWindow, disconnect
    case tap, mark, create, addChild, removeChild, free
    /// Something changed with no action to name.
    case update
    /// The app has lost an owner, and the test's body may be returning. What goes next may not go by itself.
    case drop
    /// The test's body has returned, and its local variables are gone.
    case bodyEnd
    /// navviz has waited long enough for whatever an earlier `deinit` set off, such as a task's cancellation.
    case wait
    /// navviz has done its waiting and searching beside the live app.
    case judge
    /// navviz has looked at a running app. What the step says has `waited` gets its verdict.
    case checkpoint
    /// The test is over, and its fixtures are gone.
    case end
    /// The process died during a gesture of `--back-out`, or in what that gesture set off.
    case crash

    /// Whether it puts screens into the hierarchy.
    package var showsScreens: Bool {
      switch self {
      case .push, .setStack, .present, .setTabs, .setRoot, .embed: true
      default: false
      }
    }
  }

  package enum Phase: String, Sendable {
    case body
    /// navviz is leaving what the test left open.
    case backOut
    case teardown
  }

  package var action: Action
  package var subject: ObjectID?
  /// The coordinator whose router made the call, where that is known.
  package var actor: ObjectID?
  /// What the user did. It is nil for an action of the app.
  package var gesture: Gesture?
  /// The name of a mark, a tab or what was tapped, or the type of the screen that a container subject displays.
  package var label: String?
  package var site: SourceSite?
  /// Where the call was made, until the tool has looked up its `site`. Only a journal has this.
  package var callAddress: CodeAddress?
  /// The position of its call stack among its test's. In a journal it is a number that holds for the whole process.
  package var stack: Int?
  package var phase: Phase
  /// Whether, after this step, no transition was running and no callback was due.
  package var isSettled: Bool
  /// Whether the test itself waited for that, which shows that it had not ended yet.
  package var wasAwaited: Bool
  package var changes: [Change]

  package init(
    _ action: Action, subject: ObjectID? = nil, actor: ObjectID? = nil, gesture: Gesture? = nil, label: String? = nil,
    site: SourceSite? = nil,
    phase: Phase = .body, isSettled: Bool = false, wasAwaited: Bool = false, changes: [Change] = []
  ) {
    self.action = action
    self.subject = subject
    self.actor = actor
    self.gesture = gesture
    self.label = label
    self.site = site
    self.phase = phase
    self.isSettled = isSettled
    self.wasAwaited = wasAwaited
    self.changes = changes
  }

  /// Whether a running app's journal will never amend this step.
  package var isFinalInRunningApp: Bool { isSettled || action == .checkpoint }

  /// Takes in more changes of this step, and whether it has settled.
  package mutating func amend(with later: Step) {
    changes += later.changes
    isSettled = later.isSettled
    if later.wasAwaited { wasAwaited = true }
  }
}

/// Something that a person does.
package enum Gesture: String, CaseIterable, Sendable {
  case backButton, swipeBack, cancelledSwipeBack, longPressBack, swipeDown, cancelledSwipeDown, tabTap, tabRetap, tap
  case swipePage, closeScene
}

/// A line of source code.
package struct SourceSite: Hashable, Sendable, CustomStringConvertible {
  package var file: String
  package var line: Int

  package init(file: String, line: Int) {
    self.file = file
    self.line = line
  }

  package var description: String { "\(file):\(line)" }
}

/// An instruction in a program, by a name that outlasts the process.
package struct CodeAddress: Hashable, Sendable {
  /// The path of the executable or library.
  package let image: String
  /// The instruction's address in that file, before the loader moved it.
  package let offset: Int

  package init(image: String, offset: Int) {
    self.image = image
    self.offset = offset
  }
}
