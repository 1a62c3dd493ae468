import NavvizTrace

/// Finds the coordinator whose code is running in some frames, and the line to show for them.
struct CallerFinder {
  /// Of more instances of a type than this, only the newest are named.
  private static let candidateLimit: Int = 8

  let functions: FunctionTable
  let index: ObjectIndex
  let registry: ObjectRegistry

  /// The coordinator of the innermost frame that has one. A closure's frame may tell only a type, and then each of its
  /// instances is a candidate.
  func coordinators(in frames: ArraySlice<AppFrame>) -> [TrackedObject] {
    for position in frames.indices {
      let frame = frames[position]
      if let receiver = receiver(of: frame) { return [receiver] }
      guard let type = functions.coordinatorClass(of: frame.call) else { continue }
      // A property's initial value has no `self`, and a base class's closure says little. Their caller may say more.
      let outer = frames[position...].lazy.compactMap(receiver(of:)).first
      if let outer, outer.lineage.contains(where: { $0 === type }), !frame.call.isClosure || outer.lineage[0] !== type {
        return [outer]
      }
      let instances = registry.objects.filter { !$0.handle.isFreed && $0.lineage.contains { $0 === type } }
      if !instances.isEmpty { return instances.suffix(Self.candidateLimit) }
    }
    return []
  }

  /// The call to show for a step: a call in a coordinator's own class, since all flows pass through its base class and
  /// its router. Failing that it is a call in a base class, or else the app's innermost.
  func site(in frames: ArraySlice<AppFrame>) -> CodeAddress? {
    var inBaseClass: AppCall?
    for frame in frames {
      let type = functions.coordinatorClass(of: frame.call)
      let receiver = receiver(of: frame)
      guard type != nil || receiver != nil else { continue }
      let isOwnClass = (receiver.map { [$0] } ?? registry.objects).contains { $0.lineage.first === type }
      if type != nil, isOwnClass { return frame.call.address }
      // The function that allocates an object has no line of its own.
      if inBaseClass == nil || !frame.call.isInitializer { inBaseClass = frame.call }
    }
    return (inBaseClass ?? frames.first?.call)?.address
  }

  /// The coordinator that is `self` in a frame. The register can hold anything, so the function must be its class's.
  private func receiver(of frame: AppFrame) -> TrackedObject? {
    guard let tracked = index.liveObject(at: frame.receiver), tracked.isCoordinator else { return nil }
    guard registry.contains(tracked) || tracked.recording?.isOpen != true else { return nil }
    guard let type = functions.coordinatorClass(of: frame.call) else { return frame.call.isInExtension ? tracked : nil }
    return tracked.lineage.contains { $0 === type } ? tracked : nil
  }
}

extension [AppFrame] {
  /// The frames of the code that asked for the object whose initializers are running.
  var outsideInitializers: ArraySlice<AppFrame> {
    drop(while: \.call.isDesignatedInitializer).drop { $0.call.isInitializer && !$0.call.isDesignatedInitializer }
  }
}
