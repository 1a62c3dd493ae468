import CNavvizHooks

// The hooks of navviz's own coordinators and routers, and the one path by which every hook reaches the sink.
extension Navviz {
  @inlinable
  package static var isRecording: Bool { navviz_current_sink() != nil }

  /// Tracks a coordinator that has no call site worth showing.
  @inlinable
  package static func created(_ coordinator: AnyObject) {
    if isRecording { send(.track, coordinator) }
  }

  /// States the whole list of a coordinator's children.
  @inlinable
  package static func children<Child: AnyObject>(of parent: AnyObject, are children: @autoclosure () -> [Child]) {
    if isRecording { send(children: children(), of: parent) }
  }

  /// States that a coordinator shows its screens in a container.
  @inlinable
  package static func link(_ coordinator: AnyObject, to container: @autoclosure () -> AnyObject) {
    if isRecording { send(.link, coordinator, other: container()) }
  }

  /// Says that a coordinator has reached for its router, so the next call to one is probably its own.
  @inlinable
  package static func acts(_ coordinator: AnyObject) {
    if isRecording { send(.act, coordinator) }
  }

  /// Says that a coordinator is being freed, which is worth a look at the others too.
  @inlinable
  package static func released(_ coordinator: AnyObject) {
    if isRecording { send(.release, coordinator) }
  }

  /// Gives a call site to the steps that `body` causes.
  @inlinable
  package static func withCallSite(file: StaticString, line: UInt, _ body: () -> Void) {
    guard isRecording else { return body() }
    send(.enterCall, nil, file: file, line: line)
    body()
    send(.leaveCall, nil)
  }

  @usableFromInline
  static func send(
    _ kind: NavvizHookKind, _ subject: AnyObject?, other: AnyObject? = nil, text: String? = nil,
    file: StaticString? = nil, line: UInt = 0
  ) {
    guard let sink = navviz_current_sink() else { return }
    var call = NavvizHookCall()
    call.kind = kind
    if let other { call.other = UnsafeRawPointer(Unmanaged.passUnretained(other).toOpaque()) }
    send(call, about: subject, text: text, file: file, line: line, to: sink)
    withExtendedLifetime(other) {}
  }

  static func send(
    _ call: NavvizHookCall, about subject: AnyObject?, text: String?, file: StaticString?, line: UInt,
    to sink: NavvizHookSink
  ) {
    var call: NavvizHookCall = call
    if let subject { call.subject = UnsafeRawPointer(Unmanaged.passUnretained(subject).toOpaque()) }
    if let file, file.hasPointerRepresentation {
      call.file = file.utf8Start
      call.line = Int(clamping: line)
    }
    if let text {
      text.withCString { characters in
        call.text = characters
        sink(&call)
      }
    } else {
      sink(&call)
    }
    withExtendedLifetime(subject) {}
  }

  /// Passes the array's own storage, since a parent that leaks may have thousands of children.
  @usableFromInline
  static func send<Child: AnyObject>(children: [Child], of parent: AnyObject) {
    children.withUnsafeBytes { bytes in
      var call = NavvizHookCall()
      call.kind = .children
      call.subject = UnsafeRawPointer(Unmanaged.passUnretained(parent).toOpaque())
      call.children = bytes.baseAddress?.assumingMemoryBound(to: UInt.self)
      call.childCount = children.count
      navviz_current_sink()?(&call)
    }
    withExtendedLifetime(parent) {}
  }
}
