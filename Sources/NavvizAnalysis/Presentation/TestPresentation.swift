import NavvizJudge
import NavvizTrace

/// A test as it is shown.
package struct TestPresentation: Sendable {
  package let test: TestRecord
  package let snapshots: [StepSnapshot]
  package let histories: [ObjectHistory]
  package let holdings: [Holding]

  /// Replays a test. Only pictures need the snapshots, so snapshots are taken for the steps in `ranges`, or else for
  /// all.
  package init(_ test: TestRecord, leaks: [Leak], snapshotsAt ranges: [ClosedRange<Int>]? = nil) throws(TraceError) {
    let presenter = Presenter(of: test, leaks: leaks)
    for (number, step) in zip(1..., test.steps) {
      try presenter.advance(step, takesSnapshot: ranges?.contains { $0.contains(number) } ?? true)
    }
    presenter.judge.finish()
    presenter.finish()
    self.init(test, from: presenter)
  }

  /// What has changed since the presenter began its last part, and the snapshots that it has kept.
  package init(_ test: TestRecord, from presenter: Presenter) {
    self.test = test
    snapshots = presenter.snapshots
    histories = presenter.changedHistories
    holdings = presenter.changedHoldings
  }
}
