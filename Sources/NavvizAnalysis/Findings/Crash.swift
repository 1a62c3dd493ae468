import NavvizTrace

/// An app that crashed as `--back-out` left one of its screens. A person who goes back would meet the same crash.
package struct Crash: Equatable, Sendable {
  /// How many of the steps before the crash a report lists.
  private static let stepLimit: Int = 8

  package let test: String
  package let gesture: Gesture
  /// The number of the step at which the process died.
  package let step: Int
  /// The last things that the app and its user did, in words.
  package let stepsBefore: [String]
  /// The last line of the app that showed a screen.
  package let site: SourceSite?

  init?(in test: TestRecord) {
    guard let last = test.steps.last, last.action == .crash, let gesture = last.gesture else { return nil }
    self.test = test.name
    self.gesture = gesture
    step = test.steps.count
    let actions: [(number: Int, step: Step)] = zip(1..., test.steps.dropLast()).filter { $0.1.isAction }
    stepsBefore = actions.suffix(Self.stepLimit).map { number, step in
      "\(number). \(step.summary)\(step.site.map { ", at \($0)" } ?? "")"
    }
    site = actions.last { $0.step.action.showsScreens && $0.step.site != nil }?.step.site
  }

  package var headline: String { "The app crashed on going back, by the \(gesture.name)" }

  package var fix: String {
    "Make that gesture at the end of the test, and run the test in a debugger. If the fault is the test's own, opt it "
      + "out with .navviz(backOut: false) or, in XCTest, skipBackOut()."
  }
}
