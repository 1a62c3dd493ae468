import Foundation

/// Why a command recorded no test.
enum EmptyRecording {
  case commandFailed(status: Int32)
  case noNavigation
  case variablesLost
  case notLinked

  private static let products: [String] = ["NavvizTestKit", "NavvizRecorderKit"]
  /// A function that each binary with the recorder in it has.
  private static let recorderSymbol: String = "navviz_recorder_did_load"

  init(_ run: CommandRun, of command: [String], loadsLibrary: Bool) {
    if run.status != 0 {
      self = .commandFailed(status: run.status)
    } else if !run.processes.isEmpty {
      self = .noNavigation
    } else {
      self = loadsLibrary || Self.seemsLinked(command) ? .variablesLost : .notLinked
    }
  }

  /// The cause and the next step. It names nothing of the user's.
  var explanation: String {
    switch self {
    case .commandFailed(let status):
      "The command failed with status \(status) before any test navigated."
    case .noNavigation:
      "The recorder started, but no test navigated. Run a test that makes a coordinator or shows a screen."
    case .variablesLost:
      "The recorder never started, though the project has it, so navviz's variables did not arrive. Take `sudo`, "
        + "`env -i` or a container out of the command, run on a simulator and not a device, and check that this test "
        + "target depends on NavvizTestKit."
    case .notLinked:
      "The recorder is not linked. Have the test target depend on NavvizTestKit. An app that runs by itself needs --load."
    }
  }

  /// A process that gets no variables cannot say so. The command's own binary tells, or else the project's manifests.
  private static func seemsLinked(_ command: [String]) -> Bool {
    if command.contains(where: { file($0, containsAnyOf: [recorderSymbol]) }) { return true }
    let folders: [String] = ["."] + command.filter { Files.isFolder($0) }
    let manifests: [String] = folders.flatMap { folder in
      let projects: [String] = [folder] + Files.names(in: folder).map { Files.join(folder, $0) }
      return [Files.join(folder, "Package.swift")] + projects.map { Files.join($0, "project.pbxproj") }
    }
    return manifests.contains { file($0, containsAnyOf: products) }
  }

  private static func file(_ path: String, containsAnyOf words: [String]) -> Bool {
    let url = URL(fileURLWithPath: path).resolvingSymlinksInPath()
    guard Files.isRegularFile(url.path), let data = try? Data(contentsOf: url, options: .alwaysMapped) else {
      return false
    }
    return words.contains { data.range(of: Data($0.utf8)) != nil }
  }
}
