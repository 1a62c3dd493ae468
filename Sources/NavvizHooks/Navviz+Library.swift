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
  package static func children(of parent: AnyObject, are children: @autoclosure () -> [AnyObject]) {
    if isRecording { send(.children, parent, others: children()) }
  }

  /// States that a coordinator shows its screens in a container.
  @inlinable
  package static func link(_ coordinator: AnyObject, to container: @autoclosure () -> AnyObject) {
    if isRecording { send(.link, coordinator, others: [container()]) }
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
    _ kind: NavvizHookKind, _ subject: AnyObject?, others: [AnyObject] = [], text: String? = nil,
    file: StaticString? = nil, line: UInt = 0
  ) {
    guard let sink = navviz_current_sink() else { return }
    let addresses = others.map { UnsafeRawPointer(Unmanaged.passUnretained($0).toOpaque()) }
    withExtendedLifetime((subject, others)) {
      addresses.withUnsafeBufferPointer { addresses in
        (text ?? "").withCString { characters in
          var call = NavvizHookCall(
            kind: kind, subject: subject.map { Unmanaged.passUnretained($0).toOpaque() },
            others: addresses.baseAddress, otherCount: addresses.count, text: text == nil ? nil : characters,
            file: file?.hasPointerRepresentation == true ? file?.utf8Start : nil, line: Int(clamping: line))
          sink(&call)
        }
      }
    }
  }
}
