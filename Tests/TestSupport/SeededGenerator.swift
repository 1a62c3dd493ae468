import Foundation

/// The arguments of a property test. `SEED=17 swift test --filter NAME` runs one case of it.
package func seeds(_ count: Int) -> [Int] {
  ProcessInfo.processInfo.environment["SEED"].flatMap { Int($0) }.map { [$0] } ?? Array(0..<count)
}

/// The same for a test with many seeds. A plain `swift test` runs a twentieth, and `Tests/run.sh` runs all.
package func seeds(upTo count: Int) -> [Int] {
  seeds(ProcessInfo.processInfo.environment["ALL_SEEDS"] == nil ? count / 20 : count)
}

/// SplitMix64, so that a failing seed can be run again.
package struct SeededGenerator: RandomNumberGenerator {
  private var state: UInt64

  package init(seed: Int) { state = UInt64(seed) }

  package mutating func next() -> UInt64 {
    state &+= 0x9E37_79B9_7F4A_7C15
    var value = (state ^ state >> 30) &* 0xBF58_476D_1CE4_E5B9
    value = (value ^ value >> 27) &* 0x94D0_49BB_1331_11EB
    return value ^ value >> 31
  }

  package mutating func below(_ limit: Int) -> Int { Int.random(in: 0..<limit, using: &self) }
  package mutating func chance(_ oneIn: Int = 2) -> Bool { below(oneIn) == 0 }
  package mutating func pick<Element>(_ elements: [Element]) -> Element { elements[below(elements.count)] }

  /// Damages some bytes in one of the ways in which files get damaged.
  package mutating func mutate(_ original: [UInt8]) -> [UInt8] {
    var bytes = original
    let tokens = [
      "-1", "0", "99999999999999999999", "1e400", "null", "true", "[]", "{}", "\"\"", "\"Root#1\"", "\n", "#", "*", "<",
    ]
    for _ in 0...below(3) where !bytes.isEmpty {
      let start = below(bytes.count)
      let range = start..<min(bytes.count, start + 1 + below(40))
      var lines = bytes.split(separator: 0x0A, omittingEmptySubsequences: false)
      switch below(9) {
      case 0: bytes[start] = UInt8(below(256))
      case 1: bytes.removeSubrange(range)
      case 2: bytes.insert(contentsOf: Array(bytes[range]), at: below(bytes.count))
      case 3: bytes.replaceSubrange(start...start, with: pick(tokens).utf8)
      case 4: bytes = Array(bytes[..<start])
      case 5:
        if let digit = bytes[start...].firstIndex(where: { $0 >= 0x30 && $0 <= 0x39 }) {
          bytes[digit] = 0x30 + UInt8(below(10))
        }
      case let kind:
        // Whole lines mostly leave the JSON valid, and so reach the code behind the parser.
        let (one, other) = (below(lines.count), below(lines.count))
        if kind == 6 {
          lines.swapAt(one, other)
        } else if kind == 7 {
          lines.remove(at: one)
        } else {
          lines.insert(lines[one], at: other)
        }
        bytes = Array(lines.joined(separator: [0x0A]))
      }
    }
    return bytes
  }
}
