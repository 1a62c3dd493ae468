import CNavvizHooks
import Foundation
import NavvizHeap
import NavvizHooks
import NavvizTrace
import PortableUIKit

/// What a router has said in `Navviz.track(coordinator:showing:)`, or in the mock router's form of it.
struct RouterStatement {
  let places: [PlaceDescription]
  /// Nil for a mock router.
  let description: CoordinatorDescription?
  let site: SourceSite?
  /// What was wrong with the places, each with the next step.
  private(set) var warnings: [String] = []

  init(_ call: NavvizHookCall, about router: AnyObject, session: RecordingSession) {
    let stated: [PlaceDescription] = call.places?.assumingMemoryBound(to: [PlaceDescription].self).pointee ?? []
    // Only a test keeps view controllers in place of showing them.
    let keepsControllers: Bool = !stated.isEmpty && stated.allSatisfy { $0.valueType is UIViewController.Type }
    let isMock: Bool = call.kind == .trackMockRouter || keepsControllers
    let name: String? = call.text.map { String(cString: $0).limitedForTrace }
    description = isMock ? nil : CoordinatorDescription(name: name, isReusable: call.kind == .trackReusable)
    site = call.site
    places = stated.map { Self.withoutCapturingClosures($0, of: router, session: session) }
    warnings = places.compactMap(\.refusal)
    if places.contains(where: { $0.completions != nil && $0.completions?.shape == nil }) {
      warnings.append(
        "navviz cannot read the completions of \(type(of: router)). Keep them in an optional () -> Void, or in an array "
          + "or a dictionary of such closures.")
    }
  }

  /// Says what was wrong where a test's output shows it, since there may be no recording to add a note to.
  func printWarnings() {
    for warning in warnings {
      let line: String = "\(site?.description ?? "navviz"): warning: \(warning)\n"
      try? FileHandle.standardError.write(contentsOf: Data(line.utf8))
    }
  }

  /// The recorder keeps a place's closures, and so would keep alive whatever the closures capture.
  private static func withoutCapturingClosures(
    _ place: PlaceDescription, of router: AnyObject, session: RecordingSession
  )
    -> PlaceDescription
  {
    let tracked: TrackedAddresses = TrackedAddresses { [objects = session.objects, own = address(of: router)] in
      $0 == own || objects.liveObject(at: $0) != nil
    }
    let capturesObject: Bool = place.appClosures.contains { closure in
      let scan: HeapScan = session.heap.scan(value: closure, to: tracked)
      return !scan.references.isEmpty || !scan.appObjects.isEmpty
    }
    guard capturesObject else { return place }
    var safe: PlaceDescription = place
    safe.appClosures = []
    safe.owner = nil
    safe.cleanUp = nil
    safe.isLocked = nil
    safe.removeLast = nil
    safe.refusal =
      "A closure in the places of \(type(of: router)) captures an object, so navviz has dropped it. Use the router that "
      + "the closure is given, as in `onDismiss: { $0.cleanUp() }`."
    return safe
  }
}

extension TrackedObject {
  /// Takes in the places that a router has stated. A subclass adds to the places of its base class.
  func add(_ statement: RouterStatement) {
    places += statement.places.filter { new in !places.contains { $0.keyPath == new.keyPath } }
    isMockRouter = statement.description == nil
    wasTrackedOnMainThread = MainThread.isCurrent
  }
}
