import NavvizHooks
import NavvizTesting
import XCTest

private final class Page {
  init() { Navviz.track(coordinator: self) }
}

private final class PageRouter {
  var path: [Page] = [] { didSet { onChange?() } }
  var onChange: (() -> Void)?

  init() { Navviz.track(coordinator: self, showing: [.stack(\.path)]) }
}

/// Is tracked after its router, which would crash without it.
private final class Reader {
  let router = PageRouter()
  var pages: [Page] = []

  init(isLeaky: Bool) {
    Navviz.track(coordinator: self)
    router.onChange = { [unowned self] in pages = isLeaky ? pages : router.path }
  }

  func open() {
    pages.append(Page())
    router.path = pages
  }
}

/// These only go forward, and keep their app in a local variable.
final class StateRouters: XCTestCase {
  func testSound() { Reader(isLeaky: false).open() }
  func testLeaky() { Reader(isLeaky: true).open() }
}
