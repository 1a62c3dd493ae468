import Foundation
import NavvizTrace

/// Looks up the lines of the calls that a journal gives as addresses, and the files that it gives as IDs.
struct Symbolizer {
  /// More bytes than a call instruction has.
  private static let callLength: Int = 8

  /// Whether some addresses could not be looked up, or a known line came out wrong.
  private(set) var hasFailed: Bool = false
  private let journalFolder: String
  private let tool: SymbolTool = .current
  /// Nil for an address that has no line.
  private var known: [CodeAddress: SourceSite?] = [:]
  private var fileIDs = FileIDResolver { OwnFiles.all(in: "") }

  init(journalFolder: String) {
    self.journalFolder = journalFolder
  }

  /// Gives each step, frame and closure its site in place of its address. Returns the programs that those were in.
  ///
  /// - Parameter knownLines: Calls that have both, and so try the look-up itself.
  mutating func resolveSites(in tests: inout [TestRecord], checking knownLines: [StackFrame] = []) -> Set<String> {
    let programs: Set<String> = resolveAddresses(in: &tests, checking: knownLines)
    fileIDs.resolveSites(in: &tests)
    return programs
  }

  private mutating func resolveAddresses(in tests: inout [TestRecord], checking knownLines: [StackFrame]) -> Set<String>
  {
    var addresses = Set(knownLines.compactMap(\.address))
    for index in tests.indices {
      tests[index].updateSites { _, address in if let address { addresses.insert(address) } }
    }
    guard !addresses.isEmpty else { return [] }
    let calls: Set<CodeAddress> = Set(tests.flatMap { $0.stacks.joined().compactMap(\.address) })
    for (image, group) in Dictionary(grouping: addresses.subtracting(known.keys), by: \.image) {
      lookUp(group, in: image, calls: calls)
    }
    if knownLines.contains(where: isWrong) { hasFailed = true }
    for index in tests.indices {
      tests[index].updateSites { site, address in
        site = address.flatMap { known[$0] ?? nil } ?? site
        address = nil
      }
      tests[index].removeFramesWithoutSites()
    }
    return Set(addresses.compactMap { file(of: $0.image) })
  }

  private mutating func lookUp(_ addresses: [CodeAddress], in image: String, calls: Set<CodeAddress>) {
    // A call that changes a property in place, as `path.append` does, has no line. An instruction beside it has.
    let questions: [(address: CodeAddress, offset: Int)] =
      addresses.map { ($0, $0.offset) }
      + addresses.filter(calls.contains).flatMap {
        [($0, $0.offset - Self.callLength), ($0, $0.offset + Self.callLength)]
      }
    for address in addresses { known[address] = .some(nil) }
    guard let file: String = file(of: image) else {
      return fail("\(image) is gone. With xcodebuild, pass -parallel-testing-enabled NO.")
    }
    do {
      for (question, site) in zip(questions, try tool.sites(at: questions.map(\.offset), in: file)) {
        if known[question.address] == .some(nil) { known[question.address] = .some(site) }
      }
    } catch {
      fail("\(tool.rawValue) did not run: \(error) Put it on your PATH.")
    }
  }

  /// The image itself, or else the link that the recorder kept.
  private func file(of image: String) -> String? {
    [image, Files.join(journalFolder, JournalEntry.imagesFolder) + image].first(where: Files.exists)
  }

  /// Xcode may build navviz without the debug information that the app has, so a missing line counts only if all are.
  private func isWrong(_ call: StackFrame) -> Bool {
    guard let address = call.address, let found = known[address] ?? nil else {
      return known.values.allSatisfy { $0 == nil }
    }
    return found.line != call.site?.line
  }

  private mutating func fail(_ cause: String) {
    hasFailed = true
    Console.warn("some steps have no call site, because \(cause)")
  }
}
