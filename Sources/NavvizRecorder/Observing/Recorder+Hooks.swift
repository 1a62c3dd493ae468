import CNavvizHooks
import NavvizHeap
import NavvizTrace

// The sink: what the app says through `Navviz`, from any thread.
extension Recorder {
  func receive(_ call: NavvizHookCall) {
    if call.kind == .release { return hearRelease(of: UInt(bitPattern: call.subject)) }
    if let subject = call.subject, !WeakHandle.canRefer(to: subject) { return }
    if let other = call.other, !WeakHandle.canRefer(to: other) { return }
    let site = call.file.map { SourceSite(file: String(cString: $0), line: call.line) }
    let text = call.text.map { String(cString: $0).limitedForTrace }
    func object(_ pointer: UnsafeRawPointer) -> AnyObject {
      Unmanaged<AnyObject>.fromOpaque(pointer).takeUnretainedValue()
    }

    exclusively {
      switch (call.kind, call.subject) {
      case (.act, let subject?): nextActor = nodes[UInt(bitPattern: subject)]
      case (.enterCall, _):
        calls.append((site, nextActor))
        nextActor = nil
      case (.leaveCall, _): _ = calls.popLast()
      case (.mark, _):
        let timeline = currentTimeline
        timeline?.noteFreed()
        timeline?.record(Step(.mark, label: text, site: site))
      case (.track, let subject?), (.trackReusable, let subject?):
        let description = Node.Description(name: text, isReusable: call.kind == .trackReusable)
        track(object(subject), as: description, site: site, isRestatement: site != nil)
      case (.children, let parent?):
        state(children: UnsafeBufferPointer(start: call.children, count: call.childCount), of: object(parent))
      case (.assign, let owner?), (.link, let owner?):
        guard let other = call.other.map(object), let timeline = timeline(for: [object(owner), other]) else { return }
        timeline.state(call.kind == .assign ? .owner : .link, between: object(owner), and: other)
      default: break
      }
    }
  }

  /// Called from a `deinit`, where UIKit must not be read: the dying object may be leaving one of its arrays.
  func hearRelease(of address: UInt) {
    exclusively { if let timeline = nodes[address]?.timeline, !timeline.isCollapsing { timeline.noteFreed() } }
  }

  /// Looks for freed objects in the timeline of an object that is still alive.
  package func lookForFreed(near object: AnyObject) { hearRelease(of: address(of: object)) }

  private func track(_ object: AnyObject, as description: Node.Description, site: SourceSite?, isRestatement: Bool) {
    let known = liveNode(at: address(of: object))
    // The library tracks whatever it is handed, which must not undo a name or a lifetime that the app gave.
    guard known?.description == nil || isRestatement else { return }
    if let timeline = known?.timeline.flatMap({ $0.isOpen ? $0 : nil }) ?? currentTimeline {
      timeline.track(object, as: description, site: site)
    } else if recordsEverything || hasOpenTimelines {
      addStray(object, as: description)
    }
  }

  private func state(children: UnsafeBufferPointer<UInt>, of parent: AnyObject) {
    timeline(for: [parent])?.state(children: children, of: parent, site: callSite)
  }
}

extension String {
  /// Short enough for a trace to be read back.
  var limitedForTrace: String {
    utf8.count <= TraceLimits.nameLength / 2 ? self : String(unicodeScalars.prefix(TraceLimits.nameLength / 8)) + "…"
  }
}
