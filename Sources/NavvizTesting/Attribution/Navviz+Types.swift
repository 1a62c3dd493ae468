import NavvizHooks
import NavvizRecorder

extension Navviz {
  /// Says where every instance of a router keeps its screens, with no line in the router.
  ///
  /// Call it in the test target before the app is made, as in `setUp` or a suite's `init`. It holds for the rest of the
  /// process, and for subclasses too.
  ///
  /// ```swift
  /// Navviz.track(every: LibraryRouter.self, showing: [.stack(\.path), .sheet(\.sheet)])
  /// ```
  public static func track<Router: AnyObject>(
    every type: Router.Type, showing places: [Place<Router>], file: StaticString = #fileID, line: UInt = #line
  ) {
    StatedRouters.shared.add(type, isMock: false) {
      track(coordinator: unsafeDowncast($0, to: type), showing: places, file: file, line: line)
    }
  }

  /// Says where every instance of a mock router keeps what was pushed and presented, with no line in the mock.
  public static func track<Router: AnyObject>(
    everyMockRouter type: Router.Type, showing places: [Place<Router>], file: StaticString = #fileID,
    line: UInt = #line
  ) {
    StatedRouters.shared.add(type, isMock: true) {
      track(mockRouter: unsafeDowncast($0, to: type), showing: places, file: file, line: line)
    }
  }
}
