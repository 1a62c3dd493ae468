import NavvizHeap
import PortableUIKit

/// Looks at the objects whose methods are running as a screen is shown or a flow is made, and that are not tracked.
struct CallerSurvey {
  /// A caller whose class counts as a coordinator.
  struct Candidate {
    let object: AnyObject
    let reason: String
    /// The frames of the code that called it.
    let outerFrames: ArraySlice<AppFrame>
  }

  let heap: HeapReader
  let index: ObjectIndex

  /// The outermost first. Only a name has spoken for them so far, or they were made where the hook on allocation is
  /// blind.
  func candidates(in frames: [AppFrame]) -> [Candidate] {
    var seen: Set<UInt> = []
    return frames.indices.reversed().compactMap { position in
      let frame: AppFrame = frames[position]
      // An object must not be retained while its initializer may still fail.
      guard !frame.call.isInitializer, index.liveObject(at: frame.receiver)?.isCoordinator != true,
        let type = liveClass(in: frame), let verdict = Discovery.shared.verdict(on: type),
        let pointer = UnsafeRawPointer(bitPattern: frame.receiver), seen.insert(frame.receiver).inserted
      else { return nil }
      return Candidate(object: object(at: pointer), reason: verdict.reason, outerFrames: frames[(position + 1)...])
    }
  }

  /// The class that has both made a screen and shown it, in frames below any coordinator's. A factory only makes, and a
  /// router only shows.
  func uncountedClass(making: [AppFrame], showing: [AppFrame], testName: String) -> AnyClass? {
    func calls(in frames: [AppFrame]) -> [AppCall] {
      frames.prefix { index.liveObject(at: $0.receiver)?.isCoordinator != true }.map(\.call)
    }
    let makers: [AppCall] = calls(in: making)
    return calls(in: showing).compactMap(\.receiverClass).first { type in
      let isScreenOrTest: Bool = type is UIResponder.Type || testName.contains("\(type)/")
      return !isScreenOrTest && makers.contains { $0.isMember(of: type) }
    }
  }

  /// Each look costs calls to the kernel, so a function whose `self` was no coordinator is not looked at again.
  private func liveClass(in frame: AppFrame) -> AnyClass? {
    let call: AppCall = frame.call
    guard !call.isClosure, !call.isKnownForNoCoordinator else { return nil }
    let found: AnyClass? = heap.swiftClass(ofObjectAt: frame.receiver)
    guard !call.isInExtension else { return found }
    let isMethod: Bool = found.map { sequence(first: $0, next: _getSuperclass).contains(where: call.isMember) } ?? false
    call.receiverClass = isMethod ? found : nil
    // A base class may have subclasses that count.
    let isOwnMethod: Bool = found.map(call.isMember) == true
    call.isKnownForNoCoordinator = !isMethod || isOwnMethod && found.flatMap(Discovery.shared.verdict) == nil
    return call.receiverClass
  }
}
