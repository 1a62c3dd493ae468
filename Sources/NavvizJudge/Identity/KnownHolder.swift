import NavvizTrace

/// A common kind of holder, with its cure.
///
/// To add a holder, add a case, its row in `row`, a line in the manual's table, and a test of its name in `CureTests`.
package enum KnownHolder: CaseIterable, Sendable {
  // These are told by the types on a path, in this order.
  case assignment, combineSubscription, rxSubscription, subscription, displayLink, scriptMessageHandler, container
  // These are told by what a search has found at the start of a path.
  case timer, observer, dispatchBlock, streamTask, suspendedTask, continuationTask

  /// The names that a cure is worded with.
  package struct Names {
    let subject: String
    /// The advice to capture weakly, if the app has given the holder a closure.
    let weakCapture: String?
    /// The app's property that leads to the holder.
    let property: String?

    package init(subject: String, weakCapture: String?, property: String?) {
      self.subject = subject
      self.weakCapture = weakCapture
      self.property = property
    }
  }

  package struct Row {
    /// What it is called, given the library that it is in.
    package let name: (_ library: String) -> String
    var modulePrefixes: [String] = []
    var typeWords: [String] = []
    /// The ending of the type that holds its target in a property, where other holders have a closure.
    package var targetHolder: String?
    var starts: [HolderKind] = []
    /// Matches the call that hands it an object with no closure.
    package var callPattern: String?
    package let cure: (Names) -> String
  }

  private static let notInDeinit: String = "when the screen leaves: `deinit` cannot run while it is held."

  /// The types of Apple's Combine, Core Animation and WebKit have never been run. Their rows were tried on OpenCombine
  /// and on stand-ins.
  package var row: Row {
    switch self {
    case .assignment:
      Row(
        name: { "\($0.withArticle) subscription" }, targetHolder: "Assign", callPattern: #"\.assign\(\s*to:\s*\\"#,
        cure: {
          "`assign(to:on:)` holds \($0.subject) strongly. Use `sink` with `[weak self]`, or `assign(to:)` with a "
            + "`@Published` property."
        })
    case .combineSubscription:
      Row(
        name: { "\($0.withArticle) subscription" }, modulePrefixes: ["Combine", "OpenCombine"],
        callPattern: #"\.(subscribe|send)\(\s*self\b|\bJust\(\s*self\b"#,
        cure: {
          "\($0.weakCapture ?? "Pass \($0.subject) only to a closure that captures it weakly"), or cancel the subscription \(Self.notInDeinit)"
        })
    case .rxSubscription:
      Row(
        name: { _ in "an RxSwift subscription" }, modulePrefixes: ["Rx"],
        callPattern: #"\.(subscribe|bind|drive|just|accept|onNext)\(\s*(to:\s*)?self\s*\)"#,
        cure: {
          "\($0.weakCapture ?? "Pass \($0.subject) only to a closure that captures it weakly"), and put the subscription in a "
            + "`DisposeBag` that goes with the screen."
        })
    case .subscription:
      Row(
        name: { "\($0.withArticle) subscription" },
        typeWords: ["Sink", "Subscri", "Dispos", "Cancellable", "Signal", "Subject"],
        callPattern: #"\.(subscribe|observe|bind)\w*\(.*\bself\s*[,)]"#,
        cure: {
          "\($0.weakCapture ?? "Pass \($0.subject) only to a closure that captures it weakly"), or end the subscription \(Self.notInDeinit)"
        })
    case .displayLink:
      Row(
        name: { _ in "a display link" }, targetHolder: "DisplayLink", callPattern: #"DisplayLink\(\s*target:"#,
        cure: { "A display link holds its target. Call `invalidate()` on \($0.property ?? "it") \(Self.notInDeinit)" })
    case .scriptMessageHandler:
      Row(
        name: { _ in "a script message handler" }, targetHolder: "UserContentController",
        callPattern: #"\.add(ScriptMessageHandler)?\(\s*self\s*,\s*(name|contentWorld):"#,
        cure: { _ in
          "A web view holds its script message handlers. Call `removeScriptMessageHandler(forName:)` \(Self.notInDeinit)"
        })
    case .container:
      Row(
        name: { "\($0.withArticle) dependency container" },
        typeWords: ["Container", "Resolver", "Injector", "ServiceEntry", "Scope"],
        callPattern: #"\b\w*[rR]egister\w*\s*[({]"#,
        cure: { names in
          names.weakCapture.map { "\($0): a container keeps its factories." }
            ?? "Register \(names.subject) with a transient scope, or reset its scope when the flow ends."
        })
    case .timer:
      Row(
        name: { _ in "a timer" }, starts: [.timer, .invalidTimer],
        callPattern: #"(Timer|scheduledTimer)\([^)]*\btarget:"#,
        cure: {
          ($0.weakCapture.map { "\($0), or invalidate" } ?? "Invalidate")
            + " \($0.property ?? "the timer") \(Self.notInDeinit)"
        })
    case .observer:
      Row(
        name: { _ in "a notification observer" }, starts: [.observer],
        cure: {
          ($0.weakCapture.map { "\($0), or pass" } ?? "Pass")
            + " \($0.property ?? "its token") to `removeObserver` \(Self.notInDeinit)"
        })
    case .dispatchBlock:
      Row(
        name: { _ in "a dispatch block that has not run" }, starts: [.dispatchBlock],
        cure: {
          "\($0.weakCapture ?? "Capture \($0.subject) weakly in that block"). A block keeps its captures until it runs, even if cancelled."
        })
    case .streamTask:
      Row(
        name: { _ in "a task that loops over a stream" }, starts: [.streamTask],
        cure: {
          "Capture \($0.subject) weakly and unwrap it inside the loop, or cancel \($0.property ?? "the task") \(Self.notInDeinit)"
        })
    case .suspendedTask:
      Row(
        name: { _ in "a suspended task" }, starts: [.sleepingTask, .task],
        cure: {
          "Do not keep \($0.subject) across that `await`, or cancel \($0.property ?? "the task") \(Self.notInDeinit)"
        })
    case .continuationTask:
      Row(
        name: { _ in "a task whose continuation nobody resumes" }, starts: [.continuationTask],
        cure: { "Resume \($0.property ?? "the continuation") on every exit, the user's too." })
    }
  }

  /// The holders that Apple writes in Objective-C, whose hold on their target a search can only guess at.
  package static let withUnreadableTarget: [KnownHolder] = [.displayLink, .scriptMessageHandler, .timer]

  package init?(start: HolderKind?) {
    guard let start, let found = Self.allCases.first(where: { $0.row.starts.contains(start) }) else { return nil }
    self = found
  }

  /// The kind that some hops are the insides of.
  package init?(insides hops: some Collection<Hop>) {
    let found: KnownHolder? = Self.allCases.first { holder in
      let row: Row = holder.row
      return hops.contains { hop in
        let isOfLibrary: Bool = row.modulePrefixes.contains { hop.module?.hasPrefix($0) == true }
        let type: String = hop.field == nil ? "" : hop.type.withoutGenerics
        return isOfLibrary || row.typeWords.contains(where: type.contains)
          || row.targetHolder.map(type.hasSuffix) == true
      }
    }
    guard let found else { return nil }
    self = found
  }
}

extension String {
  fileprivate var withArticle: String { ("AEIOU".contains(prefix(1)) ? "an " : "a ") + self }
}

extension Hop {
  private static let targetHolders: [String] = KnownHolder.allCases.compactMap(\.row.targetHolder)
  private static let reactiveModules: [String] = KnownHolder.allCases.flatMap(\.row.modulePrefixes)
  /// What Combine and RxSwift call the next link towards a subscriber. A subject's value is in no such field.
  private static let subscriberFields: [String] = ["downstream", "observer", "subscriber"]

  /// Whether this is a known holder's reference to what it calls back, as that of `assign(to:on:)` is.
  var leadsToSubscriber: Bool {
    guard let field else { return false }
    if Self.targetHolders.contains(where: type.withoutGenerics.hasSuffix) { return true }
    let isOfLibrary: Bool = Self.reactiveModules.contains { scope?.hasPrefix($0) == true }
    return isOfLibrary && Self.subscriberFields.contains(where: field.hasPrefix)
  }
}
