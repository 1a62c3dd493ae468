// How the parts of a recording learn of one another's work. None of them knows the recording itself.

extension TestRecording: StepWriter {
  func readAll() { readAll(includesTestCase: false) }
  func coordinator(_ object: AnyObject) -> TrackedObject { statements.coordinator(object) }
}

extension TestRecording: IdleMonitorDelegate {
  func prepareToSettle(wasAwaited: Bool) -> Bool {
    state.readAll(isAwaited: wasAwaited)
    return !state.hasPendingCallbacks
  }
}

extension TestRecording: ObjectRegistryDelegate {
  func registryWillReuseDormantAddress() { references.wakeDormantObjects() }

  func registryDidAdd(_ tracked: TrackedObject) {
    tracked.recording = self
    accesses.recordNewObject()
    references.invalidateScans(mentioning: tracked)
  }

  func registryDidAdd(controller: TrackedObject) { involvements.recordCreation(ofController: controller) }
  func registryDidAdd(router: TrackedObject) { state.add(router) }
  func registryDidDescribe(coordinator: TrackedObject) { references.invalidateScans(mentioning: coordinator) }
  func registryDidCarryOver(_ old: TrackedObject, as new: TrackedObject) { involvements.carryOver(from: old, to: new) }
}
