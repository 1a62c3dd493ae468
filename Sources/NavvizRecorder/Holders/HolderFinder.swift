import NavvizHeap
import NavvizJudge
import NavvizTrace

/// An object whose holders are wanted.
struct SearchTarget {
  let id: ObjectID
  let address: UInt
  /// Nil for a dependent.
  var tracked: TrackedObject?
}

/// Finds the holders of the objects that it is given. The `Judge` chooses the objects, and this type decides nothing.
struct HolderFinder {
  /// Some objects of one test.
  struct Request {
    let recording: TestRecording
    let targets: [SearchTarget]
  }

  let session: RecordingSession

  /// Looks for the holders of some view models among the globals and the small objects of the app. Its cost does not
  /// depend on the app's data.
  func searchNearby(_ request: Request) {
    guard !request.targets.isEmpty else { return }
    session.selfTest.checkGlobals()
    let starts: Set<UInt> = pathStarts(of: [request])
    let holdings: [UInt: OutsideHolding] = session.heap.nearbyHolders(of: request.targets.map(\.address), from: starts)
    record(holdings, for: [request])
  }

  /// Looks through all that the app's objects can reach, and has the paths that it finds watched from then on.
  func searchApp(_ request: Request, includesTestCase: Bool) {
    let recording: TestRecording = request.recording
    guard !request.targets.isEmpty, let judge = recording.judge else { return }
    let sources: [TrackedObject] = recording.registry.objects.filter {
      !$0.isState && (!$0.isFixture || includesTestCase)
    }
    let targets: [TrackedObject] = request.targets.compactMap(\.tracked)
    let inUse: Set<UInt> = Set(sources.filter { judge.isInUse($0.id) }.map(\.address))
    if !targets.isEmpty {
      DeepSearch(heap: session.heap, index: session.objects).extendScans(of: sources, toFind: targets, inUse: inUse)
    }
    recording.add(request.targets.map { .searched($0.id) })
    recording.readAll(includesTestCase: includesTestCase)
  }

  /// Looks through the globals, and if need be the whole heap. One search serves any number of tests.
  func searchOutside(_ requests: [Request]) {
    let targets: [UInt] = requests.flatMap(\.targets).map(\.address)
    guard !targets.isEmpty else { return }
    let holdings: [UInt: OutsideHolding] = session.selfTest.checkHolders { plants in
      session.heap.outsideHolders(of: targets, probes: plants, isTracked: pathStarts(of: requests).contains)
    }
    record(holdings, for: requests)
  }

  /// The addresses of the objects at which a path starts, whatever holds them in turn.
  private func pathStarts(of requests: [Request]) -> Set<UInt> {
    Set(
      requests.flatMap { request -> [UInt] in
        let judge: Judge? = request.recording.judge
        return request.recording.registry.objects.filter { !$0.isState && judge?.canStartPath($0.id) == true }.map(
          \.address)
      })
  }

  private func record(_ holdings: [UInt: OutsideHolding], for requests: [Request]) {
    let search = OutsideSearch(
      holdings: holdings, failed: session.selfTest.failed, paths: session.paths, index: session.objects)
    for request in requests {
      request.recording.log.add(session.selfTest.gaps)
      request.recording.add(request.targets.flatMap { search.changes(for: $0, in: request.recording) })
    }
  }
}
