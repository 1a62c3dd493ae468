import Foundation
import NavvizHooks
import NavvizTesting
import PortableUIKit
import Testing

private let isStated = setting("STATED") == 1

/// The large app's screens, under a team's own base class.
@MainActor
private class BaseCoordinator {
  let stack: UINavigationController
  let dependencies: Dependencies
  var children: [BaseCoordinator] = []

  init(_ stack: UINavigationController, _ dependencies: Dependencies) {
    self.stack = stack
    self.dependencies = dependencies
    if isStated { Navviz.track(coordinator: self) }
  }

  func start() { stack.pushViewController(ProductScreen(dependencies), animated: true) }

  func open() {
    children.append(BaseCoordinator(stack, dependencies))
    children[0].start()
  }
}

@MainActor @Suite(.serialized)
struct OwnClasses {
  @Test(arguments: 0..<setting("CASES")) func visitsProducts(_: Int) async throws {
    let (user, app) = (NavigationDriver(window: UIWindow()), BaseCoordinator(UINavigationController(), Dependencies()))
    user.window.rootViewController = app.stack
    app.start()
    for _ in 0..<setting("ROUNDS") {
      await user.settle()
      app.open()
      try await user.tapBack()
      app.children = []
    }
  }
}

private typealias Allocate = @convention(c) (UnsafeRawPointer, Int, Int) -> UnsafeMutableRawPointer

@_silgen_name("swift_allocObject")
private func hookedAllocate(_ type: UnsafeRawPointer, _ size: Int, _ alignmentMask: Int) -> UnsafeMutableRawPointer

/// Prints what an allocation and a release cost through navviz's hook, against the runtime's own function.
@Test(.enabled(if: setting("ALLOCATIONS") > 0))
func allocates() throws {
  final class Model {}
  let type = unsafeBitCast(Model.self, to: UnsafeRawPointer.self)
  let direct = try unsafeBitCast(#require(dlsym(dlopen(nil, RTLD_NOW), "swift_allocObject")), to: Allocate.self)
  func seconds(isHooked: Bool) -> Double {
    let start = clock()
    var remaining = setting("ALLOCATIONS")
    while remaining > 0 {
      Unmanaged<Model>.fromOpaque(isHooked ? hookedAllocate(type, 16, 7) : direct(type, 16, 7)).release()
      remaining -= 1
    }
    return Double(clock() - start)
  }
  print("allocation ratio \((0..<11).map { _ in seconds(isHooked: true) / seconds(isHooked: false) }.sorted()[5])")
}
