/// Something went wrong that the user can mend. The message names the cause and the next step.
struct Failure: Error, CustomStringConvertible {
  let description: String
  /// Lines to print after the message.
  var hints: [String] = []

  init(_ description: String, hints: [String] = []) {
    self.description = description
    self.hints = hints
  }
}

/// The parsed arguments of one command.
struct Invocation {
  private(set) var operands: [String] = []
  private(set) var wantsHelp: Bool = false
  private var values: [String: [String]] = [:]

  subscript(option: Option) -> String? { values[option.name]?.last }
  /// Each value of an option that can be repeated.
  func all(_ option: Option) -> [String] { values[option.name] ?? [] }
  func has(_ flag: Option) -> Bool { values[flag.name] != nil }

  init(_ arguments: [String], for command: Command) throws(Failure) {
    func misuse(_ message: String) -> Failure {
      Failure(message, hints: ["Usage: \(command.usage)", "Run `navviz \(command.name) --help` for more."])
    }
    var rest = arguments[...]
    while let argument = rest.popFirst() {
      guard argument.hasPrefix("-"), argument != "-", argument != "--" else {
        if argument != "--" { operands.append(argument) }
        guard argument == "--" || command.wrapsProgram else { continue }
        operands += rest
        break
      }
      if argument == "-h" || argument == "--help" {
        wantsHelp = true
        return
      }
      let name = String(argument.prefix { $0 != "=" })
      guard let option = command.options.first(where: { $0.spellings.contains(name) }) else {
        let known = command.options.flatMap(\.spellings) + ["--help"]
        throw misuse("`\(command.name)` has no option \(name).\(suggestion(for: name, among: known))")
      }
      let attached = argument == name ? nil : String(argument.dropFirst(name.count + 1))
      guard let valueName = option.value else {
        if attached != nil { throw misuse("\(name) takes no value.") }
        values[option.name] = []
        continue
      }
      guard let value = attached ?? (rest.first?.hasPrefix("--") == false ? rest.popFirst() : nil), !value.isEmpty
      else {
        throw misuse("\(name) needs a value: \(name) \(valueName).")
      }
      guard option.choices.isEmpty || option.choices.contains(value) else {
        let choices = option.choices.joined(separator: ", ")
        throw misuse(
          "\(name) cannot be \"\(value)\". It is one of: \(choices).\(suggestion(for: value, among: option.choices))")
      }
      values[option.name, default: []].append(value)
    }
    if operands.count < command.operandCount.lowerBound { throw misuse("`\(command.name)` needs \(command.operands).") }
    if operands.count > command.operandCount.upperBound {
      throw misuse("`\(command.name)` did not expect \"\(operands[command.operandCount.upperBound])\".")
    }
  }
}

/// A sentence that offers the nearest spelling, or nothing if none is near.
func suggestion(for word: String, among candidates: [String]) -> String {
  guard word.count <= 200 else { return "" }
  let distances = candidates.map { ($0, $0.lowercased().difference(from: word.lowercased()).count) }
  guard let (best, distance) = distances.min(by: { $0.1 < $1.1 }), distance <= max(2, best.count / 3) else { return "" }
  return " Did you mean \(best)?"
}
