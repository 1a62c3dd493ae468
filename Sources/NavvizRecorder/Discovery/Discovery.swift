import CNavvizRuntimeHooks
import NavvizHeap
import NavvizSelfTest
import PortableUIKit

/// Knows which classes are coordinators, and has their instances reported as they are allocated.
///
/// It is asked in the middle of any allocation, on any thread, so it has a lock of its own and never takes the
/// recorder's.
package final class Discovery: Sendable {
  /// Has instances reported, for as long as it lives.
  final class Subscription: Sendable {
    init() {
      Discovery.installation
      navviz_start_finding()
    }

    deinit { navviz_stop_finding() }
  }

  private struct State {
    var rule: CoordinatorRule
    var verdicts: [ObjectIdentifier: CoordinatorRule.Verdict?] = [:]
  }

  package static let shared = Discovery(patterns: Recorder.shared.configuration.coordinatorPatterns)

  private static let installation: Void = {
    // The hook must not be the first to use a static, since it may run inside that static's initializer.
    _ = (shared, StatedRouters.shared, isInApp(classAt: UInt(bitPattern: ObjectIdentifier(Discovery.self))))
    guard !Recorder.shared.configuration.disabledHooks.contains(.discovery) else { return }
    navviz_set_instance_listener(
      { Discovery.shared.wantsInstances(ofClassAt: $0) }, { Discovery.shared.report(object(at: $0)) })
  }()

  private let state: Locked<State>
  private let plantTypes: [AnyClass] = [SwiftPlant.self, FoundationPlant.self]
  private let seenPlants: Locked<Set<UInt>> = Locked([])

  private init(patterns: [String]) {
    state = Locked(State(rule: CoordinatorRule(patterns: patterns)))
  }

  /// Whether the hook reports an instance of each allocator.
  static func seesAllocations() -> Bool {
    let plants: [AnyObject] = withExtendedLifetime(Subscription()) { [SwiftPlant(), FoundationPlant()] }
    return shared.seenPlants.withLock { $0.isSuperset(of: plants.map(address(of:))) }
  }

  /// Corrects the rule for the rest of the process.
  package func add(patterns: [String]) {
    let isChanged: Bool = state.withLock { state in
      let new: [String] = patterns.filter { !state.rule.patterns.contains($0) }
      state.rule.patterns += new
      if !new.isEmpty { state.verdicts = [:] }
      return !new.isEmpty
    }
    if isChanged { navviz_forget_classes() }
  }

  /// Nil if the class is no coordinator.
  func verdict(on type: AnyClass) -> CoordinatorRule.Verdict? {
    state.withLock { state in
      let verdict: CoordinatorRule.Verdict? = state.verdicts[ObjectIdentifier(type)] ?? state.rule.verdict(on: type)
      state.verdicts[ObjectIdentifier(type)] = .some(verdict)
      return verdict
    }
  }

  /// A controller is reported by its initializer, since the recorder calls its getters.
  private func wantsInstances(ofClassAt address: UInt) -> Bool {
    let type: AnyClass = unsafeBitCast(address, to: AnyClass.self)
    guard Self.isInApp(classAt: address) else { return isPlant(type) }
    return StatedRouters.shared.has(type) || !(type is UIViewController.Type) && verdict(on: type)?.needsDeed == false
  }

  private func report(_ instance: AnyObject) {
    guard isPlant(type(of: instance)) else { return Recorder.shared.handleAllocation(of: instance) }
    seenPlants.withLock { _ = $0.insert(address(of: instance)) }
  }

  private func isPlant(_ type: AnyClass) -> Bool { plantTypes.contains { $0 === type } }

  private static func isInApp(classAt address: UInt) -> Bool {
    Declaration.lineage(ofClassAt: address).first?.isInApp == true
  }
}
