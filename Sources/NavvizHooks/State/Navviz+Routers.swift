import CNavvizHooks

extension Navviz {
  /// Makes an object known as a coordinator whose screens are state, such as a SwiftUI `path` and `sheet`.
  ///
  /// Call it as the last line of the initializer. Outside a test the list of places is not even built.
  ///
  /// ```swift
  /// @Observable final class Router {
  ///   var path: [Route] = []
  ///   var sheet: Sheet?
  ///
  ///   init() { Navviz.track(coordinator: self, showing: [.stack(\.path), .sheet(\.sheet)]) }
  /// }
  /// ```
  public static func track<Router: AnyObject>(
    coordinator: Router, name: String? = nil, lifetime: Lifetime = .flow,
    showing places: @autoclosure () -> [Place<Router>], file: StaticString = #fileID, line: UInt = #line
  ) {
    guard let sink = navviz_current_router_sink() else { return }
    let kind: NavvizHookKind = lifetime == .reusable ? .trackReusable : .track
    send(kind, coordinator, places: places(), name: name, file: file, line: line, to: sink)
  }

  /// Says where a test's mock router keeps what was pushed and presented. Call it as the last line of the initializer.
  ///
  /// Whatever the mock router itself keeps alive is no leak.
  ///
  /// ```swift
  /// init() { Navviz.track(mockRouter: self, showing: [.stack(\.pushed).completions(\.completions)]) }
  /// ```
  public static func track<Router: AnyObject>(
    mockRouter: Router, showing places: @autoclosure () -> [Place<Router>], file: StaticString = #fileID,
    line: UInt = #line
  ) {
    guard let sink = navviz_current_router_sink() else { return }
    send(.trackMockRouter, mockRouter, places: places(), name: nil, file: file, line: line, to: sink)
  }

  private static func send<Router: AnyObject>(
    _ kind: NavvizHookKind, _ router: Router, places: [Place<Router>], name: String?, file: StaticString, line: UInt,
    to sink: NavvizHookSink
  ) {
    withUnsafePointer(to: places.map(\.description)) { descriptions in
      var call = NavvizHookCall()
      call.kind = kind
      call.places = UnsafeRawPointer(descriptions)
      send(call, about: router, text: name, file: file, line: line, to: sink)
    }
  }
}
