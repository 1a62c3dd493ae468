#if canImport(Observation)
  import Observation
#endif
#if canImport(Combine)
  import Combine
#endif

/// Hears that a router's state is about to change, in whichever way its class says so.
enum ChangeListener {
  /// Returns what `read` does. If that reads an `@Observable` property, `willChange` is called before the next write.
  static func observe<Value>(_ read: () -> Value, willChange: @escaping @Sendable () -> Void) -> Value {
    #if canImport(Observation)
      if #available(iOS 17, macOS 14, *) { return withObservationTracking(read, onChange: willChange) }
    #endif
    return read()
  }

  /// Whether a router tells of each write before it is made.
  static func announcesWrites(_ router: AnyObject) -> Bool {
    #if canImport(Observation)
      if #available(iOS 17, macOS 14, *) { return router is any Observable }
    #endif
    return false
  }

  /// Calls `willChange` before each change to an `ObservableObject`, for as long as the result lives.
  static func subscribe(to router: AnyObject, willChange: @escaping () -> Void) -> AnyObject? {
    #if canImport(Combine)
      func subscribe(to object: some ObservableObject) -> AnyObject {
        object.objectWillChange.sink { _ in willChange() }
      }
      if let object = router as? any ObservableObject { return subscribe(to: object) }
    #endif
    return nil
  }
}
