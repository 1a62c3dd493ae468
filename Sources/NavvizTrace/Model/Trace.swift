/// What one run recorded: facts about each test, and no verdicts.
package struct Trace: Equatable, Sendable {
  /// The newest version of the format that this build reads, and the one that it writes.
  package static let version: Int = 3
  package static let formatName: String = "navviz-trace"

  /// The tests, sorted by name.
  package private(set) var tests: [TestRecord]
  /// A checksum of each source file that a site names, by which a later reader can tell that the file has changed.
  package let checksums: [String: String]

  /// Creates a trace. Tests of one name are numbered, in an order that depends only on what they hold.
  package init(tests: [TestRecord], checksums: [String: String] = [:]) {
    self.checksums = checksums
    var names = Set(tests.map(\.name))
    self.tests = Dictionary(grouping: tests, by: \.name).sorted { $0.key < $1.key }.flatMap { name, group in
      guard group.count > 1 else { return group }
      var copies = group.map { (key: TraceWriter.text(of: $0), test: $0) }.sorted { $0.key < $1.key }.map(\.test)
      var number = 1
      for index in copies.indices.dropFirst() {
        repeat { number += 1 } while !names.insert("\(name) #\(number)").inserted
        copies[index].name = "\(name) #\(number)"
      }
      return copies
    }
    self.tests.sort { $0.name < $1.name }
  }

  package var stepCount: Int { tests.reduce(0) { $0 + $1.steps.count } }
}

/// The timeline of one test.
package struct TestRecord: Equatable, Sendable {
  package enum Outcome: String, Sendable {
    case passed, failed, skipped, crashed, unknown
  }

  /// The search that a timeline is one run of. Which runs a search keeps depends on what it finds.
  package struct SearchRun: Hashable, Sendable {
    /// The test that made the search.
    package let test: String
    package let isComplete: Bool

    package init(test: String, isComplete: Bool) {
      self.test = test
      self.isComplete = isComplete
    }
  }

  /// Whether the call stack could tell whose method was running.
  package enum CallStacks: String, Sendable {
    case read
    /// Inlining makes a child's code look like its parent's, so the stacks were not used.
    case optimised
    /// The app has no symbols.
    case stripped
  }

  package var name: String
  package var exploration: SearchRun?
  package var outcome: Outcome
  /// Whether the test failed in a way that backing out cannot explain: before that began, or by navviz's own verdict.
  package var isFailureFinal: Bool = false
  /// Whether it is a launch of an app, which has no end and so is judged at checkpoints.
  package var isRunningApp: Bool = false
  /// The version of the format in which the test was recorded. An earlier recorder saw less.
  package var recorderVersion: Int = Trace.version
  /// False if references come from the hooks alone.
  package var readsHeap: Bool
  /// Nil in a version 1 trace, whose recorder read no call stack and walked the whole heap at each step.
  package var callStacks: CallStacks?
  package var gaps: [Gap] = []
  package var steps: [Step]
  /// The app's frames that led to the steps, innermost first.
  package var stacks: [[StackFrame]] = []
  package var source = SourceFacts()
  /// The objects that got no grace period, as they looked like another test's leak, and then ended unlike that leak.
  /// Only a whole run can tell, so no file stores this.
  package var unlikeTheirBug: Set<ObjectID> = []
  /// What the recorder could not do, in words.
  package var notes: [String]

  package init(
    name: String, exploration: SearchRun? = nil, outcome: Outcome = .unknown, readsHeap: Bool = true,
    steps: [Step] = [], notes: [String] = []
  ) {
    self.name = name
    self.exploration = exploration
    self.outcome = outcome
    self.readsHeap = readsHeap
    self.steps = steps
    self.notes = notes
  }

  package var failedMechanisms: Set<Mechanism> { Set(Mechanism.allCases.filter { gaps.contains(.failed($0)) }) }
}

/// The sizes beyond which a file is refused. They are far above what a real run writes.
package enum TraceLimits {
  package static let fileSize: Int = 512 << 20
  package static let nameLength: Int = 4_096
  /// How deep controllers may be nested or presented, and coordinators be descended.
  package static let nesting: Int = 500
}
