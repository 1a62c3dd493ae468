import Foundation
import NavvizAnalysis
import NavvizExport
import NavvizTrace
import NavvizTraceReader

/// A trace on disk.
struct TraceFile {
  let path: String
  let trace: Trace

  /// Reads a trace, given the file or its folder.
  init(_ argument: String) throws(Failure) {
    path = Files.isFolder(argument) ? Files.join(argument, OutputFolder.traceName) : argument
    guard Files.exists(path) else {
      throw Failure("\(path) does not exist. Give the trace.json that `navviz record` wrote, or its folder.")
    }
    let data = try Files.read(path, limit: TraceLimits.fileSize)
    do {
      guard let data else { throw TraceError.tooLarge("the file is larger than \(TraceLimits.fileSize >> 20) MiB") }
      trace = try TraceReader.trace(from: data)
    } catch {
      throw Failure("\(path): \(error)")
    }
  }

  /// The folder of the recording, if the file is still in one.
  var folder: String? {
    guard Files.split(path).name == OutputFolder.traceName else { return nil }
    let folder = Files.split(path).folder
    return folder.isEmpty ? "." : folder
  }

  func report(ignoring ignoreList: IgnoreList) throws(Failure) -> Report {
    do {
      return try Report(trace, ignoring: ignoreList)
    } catch {
      throw Failure("\(path): \(error)")
    }
  }
}

extension Outcome {
  /// Points the report at the pictures that a folder has.
  func showingSnapshots(in folder: String?) -> Outcome {
    var outcome = self
    outcome.snapshot = { test, step in
      folder.map { Files.join($0, Site.snapshotPath(test: test, step: step)) }.flatMap { Files.exists($0) ? $0 : nil }
    }
    return outcome
  }
}

extension Invocation {
  /// The file that `--ignore` names, or else the default one if there is any.
  func ignoreList() throws(Failure) -> IgnoreList {
    let here = URL(fileURLWithPath: FileManager.default.currentDirectoryPath)
    guard let path = self[.ignore] ?? IgnoreList.defaultFile(near: here)?.path else { return IgnoreList() }
    let data = try Files.read(path, limit: IgnoreList.sizeLimit, mustBeWhole: false) ?? Data()
    do {
      return try IgnoreList(data: data)
    } catch {
      throw Failure("\(path):\(error.line): \(error).")
    }
  }
}

extension Report {
  /// Refuses to call a run clean in which navviz could not decide on a suspect.
  func requireVerdicts() throws(Failure) {
    let undecided = notes.filter(\.isUndecided)
    guard let first = undecided.first else { return }
    let count = counted(Set(undecided.map(\.test)).count, "test")
    throw Failure(
      "\(count) could not be judged, so this run is not known to be clean.", hints: ["\(first.test): \(first.message)"])
  }

  /// Refuses to call a run clean in which there was nothing to judge.
  func requireCoverage(of source: String) throws(Failure) {
    guard findings.isEmpty || coverage.tracked == 0, let advice = coverage.adviceIfNothingWasChecked else { return }
    throw Failure("no coordinator was ever in use in \(source), so nothing was checked.", hints: [advice])
  }
}
