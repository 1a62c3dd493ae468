/// Why a trace cannot be used.
package enum TraceError: Error, Equatable, CustomStringConvertible {
  case empty
  case foreign
  case newer(version: Int)
  /// A journal was written by another release's library than the tool's.
  case otherLibrary(version: Int)
  case damaged(String)
  case inconsistent(String)
  case tooLarge(String)

  package var description: String {
    let recordAgain = "Record it again with `navviz record`."
    return switch self {
    case .empty: "the file is empty. \(recordAgain)"
    case .foreign: "this is not a navviz trace. Give the trace.json that `navviz record` wrote, or its folder."
    case .newer(let version):
      "the trace has format version \(version), and this navviz reads up to version \(Trace.version). Update navviz."
    case .otherLibrary(let version):
      "the tool and the library do not match: the tests link \(version < Trace.version ? "an older" : "a newer") navviz, "
        + "which records format version \(version), and this tool takes version \(Trace.version). Use one version of "
        + "navviz for both, as `swift run navviz` does."
    case .damaged(let cause): "the trace is damaged: \(cause). \(recordAgain)"
    case .inconsistent(let cause): "the trace is inconsistent: \(cause). \(recordAgain)"
    case .tooLarge(let cause): "the trace is beyond a limit: \(cause). Record fewer or smaller tests at a time."
    }
  }
}
