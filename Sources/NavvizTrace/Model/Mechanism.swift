/// Something that navviz's verdicts rest on and that no API promises. Each recorded process tries it on planted
/// objects.
package enum Mechanism: String, CaseIterable, Sendable {
  // These are tried as recording starts.
  case memory, counts, fields, closures, callStacks, lines, swizzles, discovery, accesses, trait
  // These are tried with the first search that needs them.
  case globals, heapIndex, tasks, timers, observers, dispatchBlocks, objectiveCFields

  /// Without any of these, no object's memory is read.
  package static let ofHeapReading: Set<Mechanism> = [.memory, .counts, .fields, .closures]
  /// Without any of these, an object may have a holder that a search does not find.
  package static let ofHolders: Set<Mechanism> = ofHeapReading.union([
    .globals, .heapIndex, .tasks, .timers, .observers, .dispatchBlocks, .objectiveCFields,
  ])
}

/// The outcome of trying a mechanism.
package struct MechanismCheck: Equatable, Sendable, Decodable {
  package let name: String
  package let passed: Bool
  package let microseconds: Int

  package init(_ mechanism: Mechanism, passed: Bool, microseconds: Int = 0) {
    name = mechanism.rawValue
    self.passed = passed
    self.microseconds = microseconds
  }

  package var mechanism: Mechanism? { Mechanism(rawValue: name) }
}

/// What a process says of itself as it starts to record. None of it is the app's.
package struct ProcessFacts: Equatable, Sendable, Decodable {
  /// The version of this tool and of these libraries.
  package static let release: String = "2.0.0"

  package let library: String
  package let swift: String
  package let system: String

  package init(library: String = release, swift: String, system: String) {
    self.library = library
    self.swift = swift
    self.system = system
  }
}
