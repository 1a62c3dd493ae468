import Foundation
import NavvizTrace

// The checks that make events of their own, and so run without the recorder's lock.
extension Recorder {
  @MainActor private static var hasCheckedOnMainThread: Bool = false

  /// Records whether a mechanism works that only the caller can try.
  package func record(_ check: MechanismCheck) { withSession { $0.selfTest.record(check) } }

  /// Whether a mechanism has been tried, and does not work.
  package func hasFailed(_ mechanism: Mechanism) -> Bool {
    withSession { $0.selfTest.failed.contains(mechanism) } == true
  }

  /// Called once, when the hooks are installed.
  func startSelfTest() {
    withSession { $0.checkReading() }
    record(MechanismCheck(.discovery, trying: Discovery.seesAllocations))
    // A library is loaded before UIKit is ready.
    DispatchQueue.main.async { self.finishSelfTest() }
  }

  /// Tries what needs the main thread, unless that has been done or this is another thread.
  package func finishSelfTest() {
    MainThread.ifCurrent {
      guard !Self.hasCheckedOnMainThread else { return }
      Self.hasCheckedOnMainThread = true
      record(MechanismCheck(.swizzles) { SwizzleCheck.hearsPushAndPop() })
      if configuration.checksEverything { withSession { $0.selfTest.checkHolders() } }
    }
  }
}
