// Each screen leaks unless it is mended, and is mended as navviz advises. A comment marks the line to point at.
import CombineStandIn
import Foundation
import Frameworks
import PortableUIKit
import RxStandIn
import Signals

@MainActor
final class CureServices {
  let rx = RxStandIn.Subject<Int>()
  let combine = CombineStandIn.Subject<Int>()
  let signal = Signals.Subject<Int>()
  let container = Container()
  let stream = AsyncStream<Int>.makeStream()
  let session = Session()
  var watchers: [AnyObject] = []
}

class CuredScreen: UIViewController {
  var isMended = false
  var hasOperator = false
  var number = 0
  var tokens: [AnyObject] = []

  func begin(_ services: CureServices) {}
  func mend(_ services: CureServices) {}
  nonisolated func refresh() {}
}

final class AssignmentScreen: CuredScreen {
  override func begin(_ services: CureServices) {
    let source = hasOperator ? services.combine.filter { $0 > 0 } : services.combine
    guard !isMended else { return tokens.append(source.sink { [weak self] in self?.number = $0 }) }
    tokens.append(source.assign(to: \.number, on: self))  // mend: assignment
  }
}

final class CombineSubscriptionScreen: CuredScreen {
  private let query = CombineStandIn.Subject<Int>()

  override func begin(_: CureServices) {
    let source = hasOperator ? query.filter { $0 > 0 } : query
    guard !isMended else { return tokens.append(source.sink { [weak self] in self?.number = $0 }) }
    tokens.append(source.sink { self.number = $0 })  // mend: combineSubscription
  }
}

final class RxSubscriptionScreen: CuredScreen {
  override func begin(_ services: CureServices) {
    let source = hasOperator ? services.rx.filter { $0 > 0 } : services.rx
    guard !isMended else { return tokens.append(source.sink { [weak self] in self?.number = $0 }) }
    tokens.append(source.sink { self.number = $0 })  // mend: rxSubscription
  }
}

final class SubscriptionScreen: CuredScreen {
  override func begin(_ services: CureServices) {
    guard !isMended else { return tokens.append(services.signal.sink { [weak self] in self?.show($0) }) }
    tokens.append(services.signal.sink(show))  // mend: subscription
  }

  private func show(_ value: Int) { number = value }
}

final class DisplayLinkScreen: CuredScreen {
  private var link: DisplayLink?

  override func begin(_: CureServices) {
    link = DisplayLink(target: self)  // mend: displayLink
  }

  override func mend(_: CureServices) { link?.invalidate() }
}

final class ScriptMessageHandlerScreen: CuredScreen {
  private let scripts = UserContentController()

  override func begin(_: CureServices) {
    scripts.add(self, name: "bridge")  // mend: scriptMessageHandler
  }

  override func mend(_: CureServices) { scripts.removeScriptMessageHandler(forName: "bridge") }
}

final class ContainerScreen: CuredScreen {
  static func make(with container: Container, isMended: Bool) -> CuredScreen? {
    container.register(ContainerScreen.self, isTransient: isMended) { ContainerScreen() }  // mend: container
    return container.resolve(ContainerScreen.self)
  }
}

final class TimerScreen: CuredScreen {
  override func begin(_: CureServices) {
    guard !isMended else { return schedule { [weak self] _ in self?.refresh() } }
    schedule { _ in self.refresh() }  // mend: timer
  }

  private func schedule(_ block: @escaping @Sendable (Timer) -> Void) {
    RunLoop.main.add(Timer(timeInterval: 600, repeats: true, block: block), forMode: .default)
  }
}

final class ObserverScreen: CuredScreen {
  private var token: (any NSObjectProtocol)?

  override func begin(_: CureServices) {
    let name = Notification.Name("cure")
    token = NotificationCenter.default.addObserver(forName: name, object: nil, queue: nil) { _ in  // mend: observer
      self.refresh()
    }
  }

  override func mend(_: CureServices) { token.map(NotificationCenter.default.removeObserver) }
}

final class DispatchBlockScreen: CuredScreen {
  override func begin(_: CureServices) {
    guard !isMended else {
      return DispatchQueue.main.asyncAfter(deadline: .now() + 600) { [weak self] in self?.refresh() }
    }
    DispatchQueue.main.asyncAfter(deadline: .now() + 600) { self.refresh() }  // mend: dispatchBlock
  }
}

final class StreamTaskScreen: CuredScreen {
  private var task: Task<Void, Never>?

  override func begin(_ services: CureServices) {
    let stream = services.stream.stream
    task = Task { for await value in stream { number = value } }  // mend: streamTask
  }

  override func mend(_: CureServices) { task?.cancel() }
}

final class SuspendedTaskScreen: CuredScreen {
  private var task: Task<Void, any Error>?

  override func begin(_: CureServices) {
    task = Task {
      try await Task.sleep(for: .seconds(600))  // mend: suspendedTask
      refresh()
    }
  }

  override func mend(_: CureServices) { task?.cancel() }
}

final class ContinuationTaskScreen: CuredScreen {
  private var answer: CheckedContinuation<Void, Never>?

  override func begin(_: CureServices) {
    Task {
      await withCheckedContinuation { answer = $0 }  // mend: continuationTask
      refresh()
    }
  }

  override func mend(_: CureServices) { answer?.resume() }
}

final class LibraryScreen: CuredScreen {
  private var player: Player?

  override func begin(_: CureServices) {
    player = Player(for: self)  // mend: library
  }

  override func mend(_: CureServices) { player?.stop() }
}

final class BackReferenceScreen: CuredScreen {
  private final class Presenter {
    var output: AnyObject?  // mend: backReference
    weak var weakOutput: AnyObject?
  }

  private let presenter = Presenter()
  /// What makes this the costliest finding.
  private let pixels = [UInt8](repeating: 0, count: 2_000_000)

  override func begin(_: CureServices) { if isMended { presenter.weakOutput = self } else { presenter.output = self } }
}

final class CollectionScreen: CuredScreen {
  override func begin(_ services: CureServices) {
    services.watchers.append(self)  // mend: collection
  }

  override func mend(_ services: CureServices) { services.watchers.removeAll { $0 === self } }
}

@MainActor
final class Session {
  static let shared = Session()
  var listeners: [AnyObject] = []

  func add(_ listener: AnyObject) { listeners.append(listener) }
}

final class SingletonScreen: CuredScreen {
  override func begin(_: CureServices) {
    Session.shared.add(self)  // mend: singleton
  }

  override func mend(_: CureServices) { Session.shared.listeners.removeAll { $0 === self } }
}

final class InjectedScreen: CuredScreen {
  override func begin(_ services: CureServices) {
    services.session.add(self)  // mend: injected
  }

  override func mend(_ services: CureServices) { services.session.listeners.removeAll { $0 === self } }
}

final class InheritedMethodScreen: CuredScreen {
  private var onClose: (() -> Void)?

  override func begin(_: CureServices) {
    guard !isMended else {
      onClose = { [weak self] in self?.refresh() }
      return
    }
    onClose = refresh  // mend: inheritedMethod
  }
}

final class CaptureOfAnotherScreen: CuredScreen {
  private final class Router {
    let screen: UIViewController

    init(_ screen: UIViewController) { self.screen = screen }
  }

  private var onClose: (() -> Void)?

  override func begin(_: CureServices) {
    let router = Router(self)
    guard !isMended else {
      onClose = { [weak router] in _ = router }
      return
    }
    onClose = { _ = router }  // mend: captureOfAnother
  }
}

final class TwoHoldersScreen: CuredScreen {
  private let query = Signals.Subject<Int>()

  override func begin(_ services: CureServices) {
    guard !isMended else {
      tokens = [query, services.signal].map { $0.sink { [weak self] in self?.number = $0 } }
      return
    }
    tokens.append(services.signal.sink { self.number = $0 })  // mend: twoHolders
    tokens.append(query.sink { self.number -= $0 })  // also mend: twoHolders
  }
}
