import Foundation

/// Ctrl-C, and the other signals that ask a program to stop.
enum Interrupts {
  /// The signals that navviz and its children heed. One that navviz was told to ignore, as by `nohup`, is left out,
  /// and so stays ignored in both.
  static let signals: [Int32] = [SIGINT, SIGTERM, SIGHUP].filter { number in
    let previous: sig_t? = signal(number, SIG_IGN)
    signal(number, previous)
    return unsafeBitCast(previous, to: Int.self) != unsafeBitCast(SIG_IGN, to: Int.self)
  }

  /// Holds the signals back while `body` runs.
  static func deferring(_ body: () throws -> Void) rethrows {
    var blocked: sigset_t = sigset_t()
    var old: sigset_t = sigset_t()
    sigemptyset(&blocked)
    for number in signals { sigaddset(&blocked, number) }
    pthread_sigmask(SIG_BLOCK, &blocked, &old)
    defer { pthread_sigmask(SIG_SETMASK, &old, nil) }
    try body()
  }
}

/// Runs another program with this one's input and output.
///
/// `Process` would take it out of the terminal's foreground, where it could neither read a key nor hear Ctrl-C.
enum Subprocess {
  // A signal handler can reach only globals.
  nonisolated(unsafe) private static var recipient: pid_t = 0
  /// The signal that asked navviz to stop while a program ran or its results were being saved, or zero.
  nonisolated(unsafe) private(set) static var interruption: Int32 = 0

  /// Runs a tool, and returns what it prints.
  static func output(of arguments: [String]) throws(Failure) -> String {
    let process = Process()
    let pipe = Pipe()
    process.executableURL = URL(fileURLWithPath: "/usr/bin/env")
    process.arguments = arguments
    process.standardOutput = pipe
    process.standardError = FileHandle.nullDevice
    // `waitUntilExit` polls, which costs each call up to 50 ms.
    let exit = DispatchSemaphore(value: 0)
    process.terminationHandler = { _ in exit.signal() }
    do {
      try process.run()
    } catch {
      throw Failure("\(error.localizedDescription)")
    }
    let data = pipe.fileHandleForReading.readDataToEndOfFile()
    exit.wait()
    guard process.terminationStatus == 0 else { throw Failure("it ended with status \(process.terminationStatus).") }
    return String(decoding: data, as: UTF8.self)
  }

  /// Returns the program's status as a shell gives it. A signal to stop is passed on, and navviz outlives it.
  ///
  /// After the program has ended, a signal must come twice to stop navviz, so that the caller can save the results.
  /// Call `stopAtSignals()` once they are saved.
  static func run(_ arguments: [String], environment: [String: String] = [:]) throws(Failure) -> Int32 {
    let variables = ProcessInfo.processInfo.environment.merging(environment) { _, new in new }
    let argv = arguments.map { strdup($0) } + [nil]
    let envp = variables.map { strdup("\($0.key)=\($0.value)") } + [nil]
    defer { for pointer in argv + envp { free(pointer) } }

    // A terminal signals its whole foreground group. Without one, a group of its own lets navviz do the same.
    let ownsGroup = isatty(STDIN_FILENO) == 0
    #if os(Linux)
      var attributes = posix_spawnattr_t()
    #else
      var attributes: posix_spawnattr_t?
    #endif
    posix_spawnattr_init(&attributes)
    defer { posix_spawnattr_destroy(&attributes) }
    var defaults: sigset_t = sigset_t()
    var unblocked: sigset_t = sigset_t()
    sigemptyset(&defaults)
    sigemptyset(&unblocked)
    for number in Interrupts.signals + [SIGPIPE] { sigaddset(&defaults, number) }
    posix_spawnattr_setsigdefault(&attributes, &defaults)
    posix_spawnattr_setsigmask(&attributes, &unblocked)
    posix_spawnattr_setflags(
      &attributes, Int16(POSIX_SPAWN_SETSIGDEF | POSIX_SPAWN_SETSIGMASK | (ownsGroup ? POSIX_SPAWN_SETPGROUP : 0)))

    var child: pid_t = 0
    var code: Int32 = 0
    Interrupts.deferring {
      code = posix_spawnp(&child, arguments[0], nil, &attributes, argv, envp)
      guard code == 0 else { return }
      recipient = ownsGroup ? -child : child
      for number in Interrupts.signals {
        signal(number) { number in
          Subprocess.interruption = number
          guard Subprocess.recipient != 0 else { return Cleanup.handle(number) }
          kill(Subprocess.recipient, number)
        }
      }
    }
    guard code == 0 else {
      let cause: String =
        code == ENOENT ? "there is no such command. Check its spelling and your PATH" : String(cString: strerror(code))
      throw Failure("cannot run \"\(arguments[0])\": \(cause).")
    }
    var status: Int32 = 0
    while waitpid(child, &status, 0) < 0, errno == EINTR {}
    recipient = 0
    return status & 0x7F == 0 ? status >> 8 & 0xFF : 128 + status & 0x7F
  }

  /// Lets a signal stop navviz at once again, as before `run`.
  static func stopAtSignals() {
    for number in Interrupts.signals { Cleanup.handle(number) }
  }
}
