import Foundation

/// File operations, with errors that a user can read.
enum Files {
  /// The cause of an error in the system's own words. Foundation's wording names neither the cause nor a plain path.
  static func describe(_ error: any Error) -> String {
    code(of: error).map { String(cString: strerror($0)) } ?? error.localizedDescription
  }

  /// The system's number for the cause of an error.
  static func code(of error: any Error) -> Int32? {
    if let error = error as? POSIXError { return error.code.rawValue }
    let error = error as NSError
    if error.domain == NSPOSIXErrorDomain { return Int32(error.code) }
    return (error.userInfo[NSUnderlyingErrorKey] as? any Error).flatMap(code(of:))
  }

  static func exists(_ path: String) -> Bool {
    var status = stat()
    return lstat(path, &status) == 0
  }

  static func isFolder(_ path: String, followingLinks: Bool = true) -> Bool {
    var status = stat()
    return (followingLinks ? stat(path, &status) : lstat(path, &status)) == 0 && status.st_mode & S_IFMT == S_IFDIR
  }

  static func isRegularFile(_ path: String) -> Bool {
    var status: stat = stat()
    return lstat(path, &status) == 0 && status.st_mode & S_IFMT == S_IFREG
  }

  static func modificationDate(of path: String) -> Date? {
    (try? FileManager.default.attributesOfItem(atPath: path))?[.modificationDate] as? Date
  }

  static func names(in folder: String) -> [String] {
    ((try? FileManager.default.contentsOfDirectory(atPath: folder)) ?? []).sorted()
  }

  static func join(_ folder: String, _ name: String) -> String {
    folder.hasSuffix("/") ? folder + name : "\(folder)/\(name)"
  }

  /// Splits a path into its folder, which is empty for a bare name, and its last name. Foundation's own way traps on
  /// a path of one character.
  static func split(_ path: String) -> (folder: String, name: String) {
    var names = path.split(separator: "/")
    let name = names.popLast() ?? ""
    return ((path.hasPrefix("/") && !name.isEmpty ? "/" : "") + names.joined(separator: "/"), String(name))
  }

  /// Reads up to `limit` bytes. Returns nil, without reading, if the file is known to be longer and must be whole.
  static func read(_ path: String, limit: Int, mustBeWhole: Bool = true) throws(Failure) -> Data? {
    do {
      guard !isFolder(path) else { throw POSIXError(.EISDIR) }
      let file = try FileHandle(forReadingFrom: URL(fileURLWithPath: path))
      var status = stat()
      if mustBeWhole, stat(path, &status) == 0, status.st_size > limit { return nil }
      let data: Data = try file.read(upToCount: limit + 1) ?? Data()
      return mustBeWhole && data.count > limit ? nil : data
    } catch {
      throw Failure("cannot read \(path): \(describe(error)).")
    }
  }

  /// Makes a new file, and the folders above it.
  static func create(_ path: String, bytes: [UInt8]) throws {
    try makeFolder(split(path).folder)
    // `Data.write` waits for the disk at each file, which for a folder of pictures takes longer than drawing them.
    let descriptor: Int32 = open(path, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0o666)
    guard descriptor >= 0 else { throw POSIXError.last }
    let file = FileHandle(fileDescriptor: descriptor, closeOnDealloc: true)
    try file.write(contentsOf: Data(bytes))
    try file.close()
  }

  /// Makes a folder, and those above it.
  static func makeFolder(_ path: String) throws {
    guard !path.isEmpty, !isFolder(path) else { return }
    try FileManager.default.createDirectory(atPath: path, withIntermediateDirectories: true)
  }

  static func remove(_ path: String) { try? FileManager.default.removeItem(atPath: path) }
}

extension POSIXError {
  /// The error of the last system call that failed.
  static var last: POSIXError { POSIXError(Code(rawValue: errno) ?? .EIO) }
}
