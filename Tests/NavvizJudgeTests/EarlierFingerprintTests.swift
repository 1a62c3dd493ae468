import Foundation
import NavvizAnalysis
import NavvizTrace
import NavvizTraceReader
import TestSupport
import Testing

struct EarlierFingerprintTests {
  /// What the first release called a `Child` that was held from outside.
  private let heldFromOutside = "399d6fbbacc6"

  private func leak(_ name: String, hold: (HandBuiltTrace) -> Void) -> TestRecord {
    let app = HandBuiltTrace.withParent()
    app.test.name = name
    app.declare("Child", as: .coordinator, qualifiedType: "App.Child")
    app.open("Child", showing: "Detail")
    app.release("Parent", "Child")
    hold(app)
    app.pop()
    app.settle()
    app.end(survivors: "Child")
    return app.test
  }

  private var timer: TestRecord {
    leak("timer") { $0.state(.heldFromOutside("Child#1", OutsideReference(path: [Hop("Timer", nil, holder: .timer)]))) }
  }
  private var closure: TestRecord { leak("closure") { $0.hold("Child", "onDone closure", "Child") } }
  private var list: TestRecord { leak("list") { $0.hold("Parent", "others[]", "Child") } }

  private func report(_ tests: [TestRecord]) throws -> Report {
    try Report(Trace(tests: tests), ignoring: IgnoreList(data: Data("\(heldFromOutside) # known".utf8)))
  }

  @Test func aLineCoversWhatItsReleaseCouldNotRead() throws {
    #expect(try report([timer]).findings == [])
    #expect(try report([closure]).findings == [])
  }

  @Test func aLineCoversNoOtherBugOfItsType() throws {
    #expect(try report([list]).findings.count == 1)
    #expect(try report([timer, closure]).findings.map { $0.occurrences[0].test } == ["closure"])
  }

  @Test func aTaskKeepsItsStandingWhenItsClosureComesIntoSight() throws {
    func report(_ path: [Hop], ignoring line: String = "") throws -> Report {
      let test = leak("task") { $0.state(.heldFromOutside("Child#1", OutsideReference(path: path))) }
      return try Report(Trace(tests: [test]), ignoring: IgnoreList(data: Data(line.utf8)))
    }
    let task = Hop("Task in poll()", nil, holder: .sleepingTask)
    let line = "\(try report([task]).findings[0].fingerprint) # known"
    #expect(try report([task, Hop("closure", nil)], ignoring: line).findings == [])
    #expect(try report([task, Hop("Service", "flow")], ignoring: line).findings.count == 1)
  }

  @Test func anOutdatedLineIsNamedWithItsReplacement() throws {
    let outdated = try #require(report([timer]).outdatedRules.first)
    let line = try IgnoreList(data: Data("\(outdated.findings[0].fingerprint) # known".utf8))
    let updated = try Report(Trace(tests: [timer]), ignoring: line)
    #expect(outdated.rule.line == 1)
    #expect(updated.findings.isEmpty && updated.outdatedRules.isEmpty)
  }

  @Test func aCycleThroughGenericCodeKeepsItsFirstFingerprintInAVersion2Trace() throws {
    let folder = repository.appendingPathComponent("Tests/Fixtures/Traces")
    let report = try Report(
      TraceReader.trace(from: Data(contentsOf: folder.appendingPathComponent("version-2-leaks.json"))),
      ignoring: IgnoreList(data: Data(contentsOf: folder.appendingPathComponent("version-1-wrapped.navvizignore"))))
    #expect(report.unusedRules == [])
    #expect(report.ignored.contains { $0.finding.leak.subject == "GenericCycle<String>" })
  }
}
