import Foundation
import NavvizExport

/// A folder that navviz writes to, and that may hold other people's files too.
///
/// Everything is written to a hidden folder first and moved into place at the end, under a lock. So a run that fails
/// leaves the last one whole, and two runs at once do not mix. A file counts as navviz's own only if both its name and
/// its first bytes say so, which still works after a copy or an unzip.
struct OutputFolder {
  static let defaultPath: String = ".navviz"
  static let traceName: String = "trace.json"
  private static let stagingPrefix: String = ".navviz-staging-"

  /// Which of the earlier files a new set replaces, beyond those of the same name.
  enum Sweep {
    case nothing
    case pictures(Site.PictureFormat)
    case everything
  }

  let path: String

  /// Checks early that the folder can be written, and that the files named are not someone else's.
  init(_ path: String, willWrite names: [String]) throws(Failure) {
    self.path = path
    for name in names { try requireFree(name) }
    let existing =
      sequence(first: path) { $0.isEmpty ? nil : Files.split($0).folder }.first(where: Files.exists)
      ?? "."
    guard Files.isFolder(existing) else { throw unwritable(POSIXError(.ENOTDIR)) }
    guard access(existing, W_OK) == 0 else { throw unwritable(POSIXError.last) }
  }

  func file(_ name: String) -> String { Files.join(path, name) }

  /// Runs `body`, which writes files by their relative paths, and then puts them all in place. They are dropped if
  /// `isWanted`, which is asked under the lock, says no.
  func replace(
    sweeping sweep: Sweep, if isWanted: () -> Bool = { true },
    with body: (_ write: @escaping (String, [UInt8]) throws -> Void) throws -> Void
  ) throws {
    try write { try Files.makeFolder(path) }
    let staging = file(Self.stagingPrefix + UUID().uuidString)
    let claim = try whileLocked {
      removeAbandonedStaging()
      Cleanup.add(staging)
      try write { try Files.makeFolder(staging) }
      return Self.lock(staging, LOCK_EX)
    }
    defer {
      Cleanup.remove(staging)
      close(claim.descriptor)
    }
    var names: [String] = []
    try body { name, bytes in
      try write { try Files.create(Files.join(staging, name), bytes: bytes) }
      names.append(name)
    }

    try whileLocked {
      guard isWanted() else { return }
      // An interrupt now would leave half of each recording.
      try Cleanup.uninterrupted {
        for name in names { try requireFree(name) }
        removeOwnFiles(sweep)
        // A page that is written without source must not leave an earlier copy of it behind.
        if names.contains(Site.pageName), isOwn(ProjectSource.copyName) { unlink(file(ProjectSource.copyName)) }
        try move(from: staging, to: path)
        Cleanup.say(nil)
      }
    }
    if Files.split(path).name == Self.defaultPath {
      try? Files.create(file(".gitignore"), bytes: Array("*\n".utf8))
    }
  }

  /// Replaces pictures and nothing else, so that an interrupt can say that the folder is as it was.
  func draw(sweeping sweep: Sweep, counting units: String, source: ProjectSource, with body: (Site) throws -> Void)
    throws
  {
    Cleanup.say("interrupted while drawing. Nothing in \(path) was replaced.")
    defer { Cleanup.say(nil) }
    try replace(sweeping: sweep) {
      try body(Site(source: source, write: $0, progress: Console.progress("Drawing \(units)")))
    }
  }

  private static func lock(_ folder: String, _ mode: Int32) -> (descriptor: Int32, isHeld: Bool) {
    let descriptor = open(folder, O_RDONLY | O_CLOEXEC)
    var result: Int32
    repeat { result = flock(descriptor, mode) } while result != 0 && errno == EINTR
    return (descriptor, result == 0)
  }

  private func whileLocked<Value>(_ body: () throws -> Value) rethrows -> Value {
    let lock = Self.lock(path, LOCK_EX)
    defer { close(lock.descriptor) }
    return try body()
  }

  /// Removes what a run that was stopped while drawing left behind. One that is still drawing holds its folder's lock.
  private func removeAbandonedStaging() {
    for name in Files.names(in: path) where name.hasPrefix(Self.stagingPrefix) {
      guard UUID(uuidString: String(name.dropFirst(Self.stagingPrefix.count))) != nil else { continue }
      let lock = Self.lock(file(name), LOCK_EX | LOCK_NB)
      if lock.isHeld { Files.remove(file(name)) }
      close(lock.descriptor)
    }
  }

  private func move(from source: String, to destination: String) throws(Failure) {
    for name in Files.names(in: source) {
      let from: String = Files.join(source, name)
      let to: String = Files.join(destination, name)
      if Files.isFolder(from), Files.isFolder(to) {
        try move(from: from, to: to)
      } else if rename(from, to) != 0 {
        throw unwritable(POSIXError.last)
      }
    }
  }

  private func removeOwnFiles(_ sweep: Sweep) {
    let suffixes: [String] =
      switch sweep {
      case .nothing: []
      case .pictures(let format): format == .svg ? [".svg", ".js"] : [".dot"]
      case .everything: [".svg", ".js", ".dot"]
      }
    func clear(_ folder: String, where isOurName: (Substring) -> Bool) {
      guard Files.isFolder(file(folder), followingLinks: folder == ".") else { return }
      for name in Files.names(in: file(folder)) {
        guard let suffix = suffixes.first(where: name.hasSuffix), isOurName(name.dropLast(suffix.count)) else {
          continue
        }
        if isOwn("\(folder)/\(name)") { unlink(file("\(folder)/\(name)")) }
      }
      if folder != ".", !suffixes.isEmpty { rmdir(file(folder)) }
    }
    func isTestFolder(_ name: Substring) -> Bool { name.count > 13 && name.suffix(12).allSatisfy(\.isHexDigit) }
    for test in Files.names(in: file(Site.snapshotsFolder)) where isTestFolder(test[...]) {
      clear("\(Site.snapshotsFolder)/\(test)") { $0.allSatisfy(\.isNumber) }
    }
    clear(Site.snapshotsFolder) { _ in false }
    clear(Site.dataFolder, where: isTestFolder)
    clear(Site.flowMapsFolder, where: isTestFolder)
    clear(".") { $0 == Site.flowMapName || $0 == LiveSite.statusName }
  }

  private func isOwn(_ name: String) -> Bool {
    let marks = [
      "json": "\"navviz-trace\"", "html": "name=\"generator\" content=\"navviz\"", "svg": "<g id=\"navviz\"",
      "dot": "// Drawn by navviz.", "js": "navvizLoaded(",
    ]
    guard Files.isRegularFile(file(name)),
      let mark = name.split(separator: ".").last.flatMap({ marks[String($0)] }),
      let start = try? Files.read(file(name), limit: 1_024, mustBeWhole: false)
    else { return false }
    return start.range(of: Data(mark.utf8)) != nil
  }

  private func requireFree(_ name: String) throws(Failure) {
    var status = stat()
    let isBlocked = lstat(file(name), &status) == 0 ? !isOwn(name) : errno == ENOTDIR && Files.isFolder(path)
    guard isBlocked else { return }
    throw Failure(
      "\(file(name)) is in the way, and navviz did not write what is there. Move it, or choose another folder with -o.")
  }

  /// Runs a change to the folder, which a signal must not cut short.
  private func write(_ change: () throws -> Void) throws(Failure) {
    do {
      try Cleanup.uninterrupted(change)
    } catch {
      throw unwritable(error)
    }
  }

  private func unwritable(_ error: any Error) -> Failure {
    let advice: String = Files.code(of: error) == ENOSPC ? "Free some space, or choose" : "Choose"
    return Failure("cannot write to \(path): \(Files.describe(error)). \(advice) another folder with -o.")
  }
}
