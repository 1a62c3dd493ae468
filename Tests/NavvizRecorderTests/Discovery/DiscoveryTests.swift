import Foundation
import NavvizAnalysis
import NavvizHooks
import NavvizRecorder
import PortableUIKit
import Testing

@testable import NavvizTesting
@testable import TestSupport

@MainActor
private protocol Errand: AnyObject {
  func begin()
}

/// Has the shape of a coordinator, and no such name.
private final class Desk: Errand {
  let stack = UINavigationController()
  let user = NavigationDriver(window: UIWindow())
  var errands: [any Errand] = []
  var services: [AnyObject] = []

  func begin() {
    stack.setViewControllers([OwnScreen()], animated: false)
    user.window.rootViewController = stack
  }

  func run(_ errand: any Errand) {
    errands.append(errand)
    errand.begin()
  }

  func keep(_ object: AnyObject, starting start: () -> Void) {
    services.append(object)
    start()
  }
}

private final class Help: Errand {
  let stack: UINavigationController
  init(_ stack: UINavigationController) { self.stack = stack }
  func begin() { stack.pushViewController(OwnScreen(), animated: true) }
}

@MainActor
private class BaseCoordinator<Route>: NSObject {
  let stack: UINavigationController
  init(_ stack: UINavigationController) { self.stack = stack }
  func start() { stack.pushViewController(OwnScreen(), animated: true) }
}

private final class Checkout: BaseCoordinator<Int> {}

private final class FallibleCoordinator: BaseCoordinator<Int> {
  struct Refusal: Error {}

  init?(_ stack: UINavigationController, failsEarly: Bool) {
    stack.pushViewController(OwnScreen(), animated: false)
    if failsEarly { return nil }
    super.init(stack)
  }

  init(throwingOn stack: UINavigationController) throws {
    stack.pushViewController(OwnScreen(), animated: false)
    throw Refusal()
  }
}

@MainActor
private protocol TourCoordinating: AnyObject {}

@MainActor
private final class Tour: TourCoordinating {
  weak var window: UIWindow?
  func start(on stack: UINavigationController) { stack.pushViewController(OwnScreen(), animated: true) }
}

/// Only its name says what it is, until it shows a screen.
@MainActor
private final class LoginCoordinator {
  func start(on stack: UINavigationController) { stack.pushViewController(OwnScreen(), animated: true) }
}

private final class WizardCoordinator: UIViewController {}

@MainActor
private final class Wireframe {
  func start(on stack: UINavigationController) { stack.pushViewController(OwnScreen(), animated: true) }
}

@MainActor
private final class Itinerary {
  func start(on stack: UINavigationController) { stack.pushViewController(OwnScreen(), animated: true) }
}

private final class SyncCoordinator { var onSync: (() -> Void)? }
private final class CashFlow {}
private final class MockChildCoordinator { var navigationController: UINavigationController? }
private final class BannerCoordinator { weak var window: UIWindow? }

private protocol UIViewControllerRepresentable {}

private struct Picker: UIViewControllerRepresentable {
  @MainActor final class Coordinator {
    func alert(on stack: UINavigationController) { stack.pushViewController(OwnScreen(), animated: true) }
  }
}

@MainActor
struct DiscoveryTests {
  /// Records a desk that opens something and never removes it, and goes back.
  private func verdict(_ open: (Desk) throws -> Void) async throws -> Verdict {
    try await Verdict(
      record {
        let desk = Desk()
        desk.begin()
        await desk.user.settle()
        try open(desk)
        await desk.user.settle()
        if desk.stack.viewControllers.count > 1 { try await desk.user.tapBack() }
      })
  }

  @Test func byShapeAndByAProtocolThatAParentLists() async throws {
    let found = try await verdict { $0.run(Help($0.stack)) }
    #expect(found.summaries == ["orphaned Help: Desk.errands"])
    #expect(found.coverage.reasons == ["Desk": "its list of Errand", "Help": "Desk's list of Errand"])
  }

  @Test func byTheNameOfAGenericSuperclass() async throws {
    let found = try await verdict { desk in
      let checkout = Checkout(desk.stack)
      desk.keep(checkout, starting: checkout.start)
    }
    #expect(found.summaries == ["orphaned Checkout: Desk.services"])
    #expect(found.coverage.reasons["Checkout"] == "the name of BaseCoordinator")
  }

  @Test func byTheNameOfAProtocol() async throws {
    let found = try await verdict { desk in
      let tour = Tour()
      desk.keep(tour) { tour.start(on: desk.stack) }
    }
    #expect(found.summaries == ["orphaned Tour: Desk.services"])
  }

  @Test func byItsNameOnceItShowsAScreen() async throws {
    let found = try await verdict { desk in
      let login = LoginCoordinator()
      desk.keep(login) { login.start(on: desk.stack) }
    }
    #expect(found.summaries == ["orphaned LoginCoordinator: Desk.services"])
  }

  @Test func aViewControllerCounts() async throws {
    let found = try await verdict { $0.stack.pushViewController(WizardCoordinator(), animated: true) }
    #expect(found.coverage.reasons["WizardCoordinator"] == "its name")
    #expect(found.coverage.finished == 1 && found.summaries == [])
  }

  @Test func aNameAloneAccusesNobody() async throws {
    let test = try await record {
      let desk = Desk()
      desk.begin()
      for _ in 0..<4 {
        let sync = SyncCoordinator()
        sync.onSync = { _ = sync }
        desk.services += [sync, CashFlow(), MockChildCoordinator(), BannerCoordinator()]
        let picker = Picker.Coordinator()
        desk.keep(picker) { picker.alert(on: desk.stack) }
        try await desk.user.tapBack()
      }
    }
    let found = try Verdict(test)
    #expect(found.summaries == [] && found.notes == [], "\(found.notes)")
    #expect(Array(found.coverage.reasons.keys) == ["Desk"])
    #expect(try Set(TestPresentation(test, leaks: []).snapshots.flatMap(\.flows).map(\.name)) == ["Desk"])
  }

  @Test func aClassThatShowsScreensAndDoesNotCountIsNamed() async throws {
    let found = try await verdict { Wireframe().start(on: $0.stack) }
    #expect(found.coverage.uncountedTypes == ["Wireframe"])
  }

  @Test func aPatternCorrectsTheRule() async throws {
    Discovery.shared.add(patterns: ["Itin*", "!NavvizRecorderTests.ExcludedCoordinator"])
    final class ExcludedCoordinator: BaseCoordinator<Int> {}
    let found = try await verdict { desk in
      let itinerary = Itinerary()
      desk.services.append(ExcludedCoordinator(desk.stack))
      desk.keep(itinerary) { itinerary.start(on: desk.stack) }
    }
    #expect(found.summaries == ["orphaned Itinerary: Desk.services"])
    #expect(found.coverage.reasons == ["Desk": "its list of Errand", "Itinerary": "the pattern Itin*"])
  }

  @Test func anObjectThatIsAlsoStatedCountsOnce() async throws {
    let found = try await verdict { desk in
      let help = Help(desk.stack)
      Navviz.track(coordinator: help, lifetime: .reusable)
      desk.run(help)
    }
    #expect(found.coverage.tracked == 2 && found.summaries == [])
    #expect(found.coverage.reasons["Help"] == "Navviz.track")
  }

  /// The first coordinator of a test is one that backing out keeps.
  @Test func anInitializerMayFailWhileTheAppIsKept() async throws {
    let test = try await record {
      try #require(Attribution.scoped).setBacksOut(true)
      let (window, stack) = (UIWindow(), UINavigationController())
      window.rootViewController = stack
      #expect(FallibleCoordinator(stack, failsEarly: true) == nil)
      #expect(throws: FallibleCoordinator.Refusal.self) { try FallibleCoordinator(throwingOn: stack) }
      let made = try #require(FallibleCoordinator(stack, failsEarly: false))
      made.start()
      await NavigationDriver(window: window).settle()
    }
    #expect(try Verdict(test).summaries == [])
    #expect(test.steps.count { $0.action == .create } == 3)
  }
}
