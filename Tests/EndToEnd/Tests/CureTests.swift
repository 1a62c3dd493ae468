import Foundation
import NavvizJudge
import Testing

/// The advice for each known holder and each kind of suspect. The fixtures prove by weak references that it mends.
struct CureTests {
  /// For each case, a part of its headline and a part of its fix.
  private static let expected: [String: (holder: String, fix: String)] = [
    "assignment": ("a CombineStandIn subscription", "Use `sink` with `[weak self]`"),
    "combineSubscription": ("a CombineStandIn subscription", "weakly in that closure, with `[weak self]`, or cancel"),
    "rxSubscription": ("a closure in an RxSwift subscription", "with `[weak self]`, and put the subscription in"),
    "subscription": ("a Signals subscription", "Pass a closure that captures SubscriptionScreen weakly"),
    "displayLink": ("a timer, and by a cycle through a display link", "Call `invalidate()` on"),
    "scriptMessageHandler": ("a script message handler", "Call `removeScriptMessageHandler(forName:)`"),
    "container": ("a Frameworks dependency container", "with a transient scope"),
    "timer": ("a timer", "Capture TimerScreen weakly"),
    "observer": ("a notification observer", "pass `token` to `removeObserver`"),
    "dispatchBlock": ("a dispatch block", "Capture DispatchBlockScreen weakly"),
    "streamTask": ("a task that loops over a stream", "cancel `task`"),
    "suspendedTask": ("a sleeping task", "cancel `task`"),
    "continuationTask": ("a task whose continuation", "Resume `answer`"),
    "library": ("something inside Frameworks", "Take it back when its screen is popped"),
    "backReference": ("a cycle through Presenter.output", "Make `Presenter.output` weak"),
    "collection": ("CureServices.watchers", "Remove it from `CureServices.watchers`"),
    "singleton": ("static Session.shared", "Remove it from `Session.listeners`"),
    "injected": ("Session.listeners", "Remove it from `Session.listeners`"),
    "inheritedMethod": ("InheritedMethodScreen.onClose", "Pass a closure that captures InheritedMethodScreen weakly"),
    "captureOfAnother": ("CaptureOfAnotherScreen.onClose", "Capture Router weakly in that closure, or clear"),
    "twoHolders": ("a Signals subscription, and by a cycle", "That alone will not free it"),
    "rootSwap": ("Launch.childCoordinators", "where the window's root is replaced"),
    "presenterLeaves": ("a cycle through", "Dismiss the modal before its presenter leaves"),
  ]

  private let scratch: Scratch
  init() throws { scratch = try Scratch() }

  private func line(at site: String?) throws -> String {
    let parts = try #require(site?.split(separator: ":"))
    let lines = try String(contentsOf: scratch.url.appendingPathComponent(String(parts[0])), encoding: .utf8)
    return try lines.components(separatedBy: "\n")[#require(Int(parts[1])) - 1]
  }

  @Test func eachKnownHolderHasACase() {
    #expect(KnownHolder.allCases.filter { Self.expected["\($0)"] == nil } == [])
  }

  @Test(arguments: Cases.allCases) func eachFindingPointsAtItsLineAndItsFixMendsIt(base: Cases) async throws {
    let command = try await base.testing(#"Cases\.Cures"#)
    let output = try await scratch.navviz("record", "--svg", "leaks", "--grace", "0.3", "--", then: command)
    try #require(output.status == 0, "\(output)")
    let findings = try #require(try await scratch.check().findings)
    var names: [String] = []
    for finding in findings {
      let marked = try line(at: finding.site)
      let name = String(try #require(marked.firstMatch(of: /\/\/ mend: (\w+)/), "\(finding.message): \(marked)").1)
      let advice = try #require(Self.expected[name])
      #expect(finding.message.contains(advice.holder) && finding.fix.contains(advice.fix), "\(finding)")
      #expect(finding.occurrences.allSatisfy { $0.test.contains(name) }, "\(finding.occurrences)")
      #expect(!finding.path.joined().contains("Sink"), "\(finding.path)")
      if name == "twoHolders" { #expect(try line(at: finding.alsoHeldBy?.first?.site).contains("also mend")) }
      if name.hasSuffix("Subscription") || name == "assignment" { #expect(finding.occurrences.count == 3) }
      names.append(name)
    }
    #expect(names.sorted() == Self.expected.keys.sorted(), "one finding for each bug")

    #expect(names.first == "backReference", "the costliest comes first")
    let cost = try #require(findings.first?.keeps)
    #expect(cost.screens == 1 && (2_000_000..<2_010_000).contains(cost.bytes ?? 0), "\(cost)")
    if base == .own { try await driveViewer("advice", folder: scratch[".navviz"]) }
  }
}
