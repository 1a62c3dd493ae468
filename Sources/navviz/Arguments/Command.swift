/// The statuses of diff(1).
enum ExitStatus {
  static let clean: Int32 = 0
  static let leaks: Int32 = 1
  static let trouble: Int32 = 2
}

/// A flag, or an option with a value.
struct Option: Equatable, Sendable {
  let name: String
  var short: String?
  /// What the value is called in help. It is nil for a flag.
  var value: String?
  var choices: [String] = []
  let help: String

  var spellings: [String] { [short, name].compactMap(\.self) }
  var usage: String { (short ?? name) + (value.map { " \($0)" } ?? "") }
}

/// What a command takes and does. Help, completions and parsing all come from this, so they cannot drift apart.
struct Command: Sendable {
  let name: String
  let summary: String
  /// The operands as help shows them.
  let operands: String
  let operandCount: ClosedRange<Int>
  /// Whether the first operand starts another program's command line, which is not parsed.
  var wrapsProgram: Bool = false
  var options: [Option] = []
  let details: String
  let run: @Sendable (Invocation) throws -> Int32

  var usage: String {
    let parts = options.map { "[\($0.usage)]" }
    return (["navviz", name] + (wrapsProgram ? parts + [operands] : [operands] + parts)).joined(separator: " ")
  }

  var help: String {
    let rows = options.map { option in
      (
        option.spellings.joined(separator: ", ") + (option.value.map { " \($0)" } ?? ""),
        option.help + (option.choices.isEmpty ? "" : " One of: \(option.choices.joined(separator: ", ")).")
      )
    }
    return
      "\(summary)\n\nUsage: \(usage)\n\n\(details)\n\nOptions:\n\(table(rows + [("-h, --help", "Show this help.")]))"
  }
}

/// Two aligned columns, the second wrapped to 80 characters.
func table(_ rows: [(String, String)]) -> String {
  let width = (rows.map(\.0.count).max() ?? 0) + 4
  return rows.map { label, text in
    var lines = ["  " + label + String(repeating: " ", count: width - label.count - 3)]
    for word in text.split(separator: " ") {
      if lines[lines.count - 1].count + word.count >= 80 { lines.append(String(repeating: " ", count: width - 1)) }
      lines[lines.count - 1] += " " + word
    }
    return lines.joined(separator: "\n") + "\n"
  }.joined()
}
