import Foundation
import NavvizHeap

/// Holds a search against the truth: the target lives until the shape's holder is removed, and no longer.
struct ShapeCheck {
  /// How much a search can be expected to find. In no case may it be certain of a false holder.
  enum Demand {
    /// The holders, their paths, properties and lines, and their certainty.
    case everything
    /// The true holders among the ones listed.
    case trueHolders
    /// The globals that are reached by types alone.
    case typedGlobals
    /// The kinds of holder that need no symbol.
    case withoutSymbols
  }

  private static let untypedGlobals: [String] = ["unsafe pointer", "result of a task"]

  let reader: HeapReader
  let demand: Demand
  let misleads: Bool

  /// Returns what is wrong, if anything.
  func run(_ shape: Shape) -> String? {
    let (target, handle, remove) = make(shape)
    var holding = OutsideHolding()
    var falseHolder: String?
    var attempts: Int = 0
    // A task needs some time to reach its `await`. Nothing else gets a second search.
    let startsTask: Bool = shape.name.contains("task") || shape.holders.contains { $0.hasPrefix("task") }
    _ = eventually {
      attempts += 1
      if startsTask { usleep(20_000) }
      let isTracked: (UInt) -> Bool = { Tracked.addresses.contains($0) || shape.isTracked && $0 == target }
      holding = reader.outsideHolders(of: [target], isTracked: isTracked)[target] ?? OutsideHolding()
      falseHolder = falseHolder ?? holding.holders.first { $0.isCertain && !isTrue($0, of: shape) }.map(describe)
      return !startsTask || attempts == 25 || shortfall(of: holding, from: shape) == nil
    }
    let wasAlive: Bool = !handle.isFreed
    Decoys.touch()
    remove()
    let isFreed: Bool = eventually { handle.isFreed }
    Decoys.all = []
    guard wasAlive, isFreed else { return wasAlive ? "not freed with its holder" : "freed too soon" }
    if let falseHolder { return "certain of the false holder \(falseHolder)" }
    let found: [String] = holding.holders.map {
      "\(describe($0)) [\(path(of: $0))]\($0.isCertain ? "" : " (uncertain)")"
    }
    return shortfall(of: holding, from: shape).map { "\($0), in \(found)" }
  }

  @inline(never)
  private func make(_ shape: Shape) -> (UInt, WeakHandle, Removal) {
    let target = Target()
    Decoys.all = [Decoys(for: target, reader: reader, misleads: misleads)]
    return (address(target), WeakHandle(target), shape.hold(target))
  }

  private func isTrue(_ holder: OutsideHolder, of shape: Shape) -> Bool {
    // A task that is on its way to its `await` has no name yet.
    if case .task(let task) = holder.kind, task.wait == .executor || task.function == nil {
      // Until it has run, a task holds the value that it will return.
      return shape.name == "result of a task" || shape.holders.contains { $0.hasPrefix("task") }
    }
    return (shape.holders + shape.mayList).contains { matches(holder, $0) }
  }

  private func matches(_ holder: OutsideHolder, _ expected: String) -> Bool {
    if demand == .withoutSymbols { return describe(holder).prefix(4) == expected.prefix(4) }
    guard let optional: Range<String.Index> = expected.range(of: "( ") else { return describe(holder) == expected }
    let required: Substring = expected[..<optional.lowerBound]
    return describe(holder).hasPrefix(
      isDebugBuild ? "\(required) \(expected[optional.upperBound...].dropLast())" : required)
  }

  private func shortfall(of holding: OutsideHolding, from shape: Shape) -> String? {
    let expected: [String] = shape.holders.filter { holder in
      switch demand {
      case .everything, .trueHolders: true
      case .typedGlobals:
        holder.hasPrefix("global") && !Self.untypedGlobals.contains(shape.name) && !shape.needsHeapIndex
      case .withoutSymbols: !holder.hasPrefix("global")
      }
    }
    if let missed = expected.first(where: { text in !holding.holders.contains { matches($0, text) } }) {
      return "missed \(missed)"
    }
    guard demand == .everything else { return nil }
    // A false lead may be listed, as long as it is not called certain.
    if holding.holders.contains(where: { describe($0) == shape.decoy }) { return "the decoy is listed" }
    if expected.isEmpty { return holding.isFullyExplained ? "explained by a false lead" : nil }
    guard holding.holders.count == expected.count else { return "too many holders" }
    guard holding.isFullyExplained == shape.isCertain else { return "explained: \(holding.isFullyExplained)" }
    guard let first: OutsideHolder = holding.holders.first else { return nil }
    if shape.isInCycle, holding.cycle == nil { return "no cycle" }
    if !shape.isInCycle, holding.cycle != nil, shape.property != "work", shape.property != "source" { return "a cycle" }
    guard holding.holders.allSatisfy({ $0.isCertain == shape.isCertain }) else { return "wrong certainty" }
    if let wanted: String = shape.path, path(of: first) != wanted { return "the path is not \(wanted)" }
    guard first.property == shape.property else { return "the property is \(first.property ?? "none")" }
    return shape.line.flatMap { wrongLine(of: first, expected: $0) }
  }

  private func wrongLine(of holder: OutsideHolder, expected: Int) -> String? {
    var function: SourceFunction? = isDebugBuild ? holder.hops.compactMap(reader.function).last : nil
    if case .task(let task) = holder.kind { function = task.function } else if !isDebugBuild { return nil }
    guard let location: CodeLocation = function?.location else { return "no location" }
    #if os(Linux)
      let line: Int? = sourceLine(at: location)
      return line == expected ? nil : "the line is \(line ?? -1), not \(expected)"
    #else
      return location.offset > 0 ? nil : "no offset"
    #endif
  }

  private func describe(_ holder: OutsideHolder) -> String {
    switch holder.kind {
    case .global(let global): "global \(global.name)"
    case .task(let task): "task \(task.function?.name ?? "?") \(task.wait)"
    case .timer(let isInvalid): isInvalid ? "timer invalid" : "timer valid"
    case .notificationObserver: "observer"
    case .dispatchBlock: "dispatch"
    case .cycle: "cycle"
    case .system(let type, _): "system \(type)"
    case .tracked: "tracked"
    }
  }

  private func path(of holder: OutsideHolder) -> String {
    holder.hops.map { hop in
      let name: String = hop.field.map { "\(hop.type).\($0)" } ?? reader.function(of: hop)?.name ?? "closure"
      return name + (hop.isCollection ? "[]" : "") + (hop.isGuessed ? "?" : "") + (hop.wrapper.map { "(\($0))" } ?? "")
    }.joined(separator: " ")
  }
}

/// Asks the toolchain's symbolizer, whose answer ends in `file:line:column` for the outermost function.
private func sourceLine(at location: CodeLocation) -> Int? {
  let process = Process()
  let pipe = Pipe()
  process.executableURL = URL(fileURLWithPath: "/usr/bin/env")
  process.arguments = ["llvm-symbolizer", "--obj=\(location.image)", "0x\(String(location.offset, radix: 16))"]
  process.standardOutput = pipe
  guard (try? process.run()) != nil else { return nil }
  let answer = String(decoding: pipe.fileHandleForReading.readDataToEndOfFile(), as: UTF8.self)
  return answer.split(separator: ":").dropLast().last.flatMap { Int($0) }
}
