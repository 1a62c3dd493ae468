import Foundation

/// Removes the tool's temporary folders when a signal stops it, and says what is left.
///
/// The work is done on a thread of its own, since a handler may do next to nothing and the main thread may be inside
/// Graphviz. A dispatch source cannot serve: on Linux it installs a handler once, which `Subprocess` would replace.
enum Cleanup {
  private static let lock = NSRecursiveLock()
  // Guarded by the lock.
  nonisolated(unsafe) private static var folders: Set<String> = []
  nonisolated(unsafe) private static var message: String?
  /// Where a handler writes its signal's number. It is set once, before any handler is.
  nonisolated(unsafe) private static var signalPipe: Int32 = -1

  /// Starts to watch for the signals.
  static func start() {
    var ends: [Int32] = [-1, -1]
    guard pipe(&ends) == 0 else { return }
    for end in ends { _ = fcntl(end, F_SETFD, FD_CLOEXEC) }
    signalPipe = ends[1]
    let readEnd: Int32 = ends[0]
    Interrupts.deferring {
      Thread.detachNewThread {
        var number: Int32 = 0
        while read(readEnd, &number, MemoryLayout<Int32>.size) < 0, errno == EINTR {}
        stop(by: number)
      }
      for number in Interrupts.signals { handle(number) }
    }
  }

  /// Makes a signal clean up before it stops the tool.
  static func handle(_ number: Int32) {
    guard signalPipe >= 0 else {
      signal(number, SIG_DFL)
      return
    }
    signal(number) { number in
      var number: Int32 = number
      _ = write(Cleanup.signalPipe, &number, MemoryLayout<Int32>.size)
    }
  }

  /// Makes a signal wait until `body` has ended.
  static func uninterrupted<Value, Thrown>(_ body: () throws(Thrown) -> Value) throws(Thrown) -> Value {
    lock.lock()
    defer { lock.unlock() }
    return try body()
  }

  static func add(_ folder: String) { uninterrupted { _ = folders.insert(folder) } }

  /// Removes a folder now. Its name is then free for another run, so a signal must leave it alone.
  static func remove(_ folder: String) {
    uninterrupted {
      Files.remove(folder)
      folders.remove(folder)
    }
  }

  /// Sets what to tell the user if a signal comes.
  static func say(_ text: String?) { uninterrupted { message = text } }

  /// Ends by the signal itself, so that a shell sees why. The lock is kept, so that nothing more is written.
  private static func stop(by number: Int32) {
    lock.lock()
    for folder in folders { Files.remove(folder) }
    if let message {
      Console.progress("")(0, 0)
      Console.warn(message)
    }
    var unblocked: sigset_t = sigset_t()
    sigemptyset(&unblocked)
    sigaddset(&unblocked, number)
    signal(number, SIG_DFL)
    pthread_sigmask(SIG_UNBLOCK, &unblocked, nil)
    raise(number)
    // The first process of a container is not ended by a signal's default action.
    _exit(128 + number)
  }
}
