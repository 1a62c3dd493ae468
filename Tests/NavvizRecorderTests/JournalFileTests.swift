import Foundation
import TestSupport
import Testing

@testable import NavvizRecorder

/// The file to which a test process writes.
struct JournalFileTests {
  private let scratch: Scratch
  init() throws { scratch = try Scratch() }

  @Test func aProcessThatOutlivesItsRunStaysOutOfTheNext() throws {
    let folder = scratch["journal"]
    try #require(mkdir(folder, 0o700) == 0)
    let late = JournalFile(folder: folder)
    try #require(rmdir(folder) == 0 && mkdir(folder, 0o700) == 0)
    for journal in [late, JournalFile(folder: folder)] { journal.append(.note("hello"), test: 1) }
    #expect(scratch.files(in: "journal").count == 1)
  }
}
