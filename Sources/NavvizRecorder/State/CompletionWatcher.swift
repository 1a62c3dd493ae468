import NavvizHeap
import NavvizHooks

/// A completion that a mock router has saved. The mock keeps it alive, inside a closure that tells the recorder.
final class WatchedCompletion {
  private var original: (() -> Void)?
  private weak var entry: StateEntry?
  private weak var recorder: Recorder?

  fileprivate init(_ original: @escaping () -> Void, of entry: StateEntry?, recorder: Recorder?) {
    self.original = original
    self.entry = entry
    self.recorder = recorder
  }

  /// Runs it for the test, which thereby says that its screen has left.
  fileprivate func run() {
    recorder?.handleEvent { _ in
      if let entry { entry.place?.router?.tracked.recording?.state.recordCompletion(of: entry) }
    }
    original?()
  }

  /// Runs it as the real router would, which then lets go of it.
  func runAndRelease() {
    let completion: (() -> Void)? = original
    original = nil
    entry?.completion = .absent
    completion?()
  }
}

/// What is known of the completion of a mock router's screen.
enum CompletionState {
  case unknown
  /// The app passed none, or a driver has run it.
  case absent
  /// It is a `WatchedCompletion`, unless the mock has since dropped it.
  case saved(WeakHandle)

  var watched: WatchedCompletion? {
    guard case .saved(let handle) = self else { return nil }
    return handle.object as? WatchedCompletion
  }

  /// Whether an exit from the screen can be played as the real router would.
  var isPlayable: Bool { if case .absent = self { true } else { watched != nil } }
}

/// Pairs a mock router's saved completions with its new screens, and wraps them.
///
/// Most mocks never forget a screen, and a test ends a flow by calling its completion. Only a wrapper hears that.
struct CompletionWatcher {
  let place: StatePlace
  let session: RecordingSession

  func watchCompletions(of new: [StateEntry], in router: AnyObject) {
    guard !new.isEmpty, let saved = place.description.completions, let shape = saved.shape else { return }
    place.completions.removeAll(where: \.isFreed)
    let newCount: Int = shape == .compactList ? max(0, saved.count(router) - place.completions.count) : new.count
    let paired: [StateEntry] = newCount == new.count ? new : firstScreensOfFlows(among: new)
    let isPairingKnown: Bool = shape != .single && newCount <= paired.count
    for entry in new where isPairingKnown { entry.completion = .absent }
    saved.replace(router) { key, completion in
      let entry: StateEntry?
      if shape == .byScreen {
        entry = new.first { isKey(key, of: $0) }
        guard entry != nil else { return nil }
      } else {
        guard let fromEnd = key as? Int, fromEnd < newCount else { return nil }
        entry = fromEnd < paired.count && newCount <= paired.count ? paired[paired.count - 1 - fromEnd] : nil
      }
      entry?.completion = .absent
      guard let completion else { return nil }
      let watched = WatchedCompletion(completion, of: entry, recorder: session.recorder)
      entry?.completion = .saved(WeakHandle(watched))
      place.completions.append(WeakHandle(watched))
      return { watched.run() }
    }
  }

  /// An app passes a completion with a flow's first screen, and none with its others.
  private func firstScreensOfFlows(among new: [StateEntry]) -> [StateEntry] {
    let all: [StateEntry] = place.incoming ?? []
    return new.filter { entry in
      guard let position = all.firstIndex(where: { $0 === entry }), position > 0 else { return true }
      return flow(of: entry) == nil || flow(of: entry) !== flow(of: all[position - 1])
    }
  }

  private func flow(of entry: StateEntry) -> TrackedObject? {
    let screen: TrackedObject? = entry.controller.flatMap { session.objects.liveObject(at: address(of: $0)) }
    return entry.flow?.coordinator ?? screen?.statedOwner ?? screen?.involvements.coordinators[.madeBy]?.last
  }

  private func isKey(_ key: Any, of entry: StateEntry) -> Bool {
    guard let screen = entry.controller ?? entry.flow?.coordinator.handle.object else {
      return entry.identity.hash != nil && entry.identity.hash == (key as? any Hashable)?.hashValue
    }
    return key as? ObjectIdentifier == ObjectIdentifier(screen)
      || type(of: key) is AnyClass && key as AnyObject === screen
  }
}
