/// Writes a trace with one change a line, so that `git diff` reads well.
///
/// Lines are built as text, because the recorder writes one at each step of a test that was built without optimisation.
package enum TraceWriter {
  package static func text(of trace: Trace) -> String {
    var text = "{\"format\":\"\(WireTrace.formatName)\",\"version\":\(Trace.version),\"tests\":["
    for (index, test) in trace.tests.enumerated() { text += (index == 0 ? "\n" : ",\n") + self.text(of: test) }
    return text + "\n]}\n"
  }

  static func text(of test: TestRecord) -> String {
    var text = "{\"name\":\(JSONValue.quoted(test.name)),\"outcome\":\"\(test.outcome.rawValue)\""
    if !test.readsHeap { text += ",\"heap\":false" }
    if !test.notes.isEmpty { text += ",\"notes\":" + list(test.notes) }
    text += ",\"steps\":["
    for (index, step) in test.steps.enumerated() {
      text += (index == 0 ? "\n " : ",\n ") + self.text(of: step, lineBreak: "\n  ")
    }
    return text + "\n]}"
  }

  static func text(of step: Step, lineBreak: String = "") -> String {
    var text = "{\"action\":\"" + step.action.rawValue + "\"" + member("subject", step.subject)
    text += member("actor", step.actor) + member("gesture", step.gesture?.rawValue) + member("label", step.label)
    if let site = step.site { text += member("file", site.file) + ",\"line\":" + String(site.line) }
    if step.phase != .body { text += member("phase", step.phase.rawValue) }
    text += flag("settled", step.isSettled) + flag("awaited", step.wasAwaited) + ",\"changes\":["
    var separator = lineBreak
    for change in step.changes {
      text += separator + "{\"op\":" + members(of: change) + "}"
      separator = "," + lineBreak
    }
    return text + "]}"
  }

  private static func members(of change: Change) -> String {
    switch change {
    case .new(let id, let kind, let isInherited):
      return "\"new\"" + member("id", id) + member("kind", kind.rawValue) + flag("inherited", isInherited)
    case .track(let id, let name, let isReusable):
      return "\"track\"" + member("id", id) + member("name", name) + flag("reusable", isReusable)
    case .free(let id): return "\"free\"" + member("id", id)
    case .layout(let id, let layout): return "\"layout\"" + member("id", id) + members(of: layout)
    case .parent(let id, let parent): return "\"parent\"" + member("id", id) + member("to", parent)
    case .owner(let id, let owner): return "\"owner\"" + member("id", id) + member("to", owner)
    case .link(let id, let container): return "\"link\"" + member("id", id) + member("to", container)
    case .expect(let id, let container): return "\"expect\"" + member("id", id) + member("to", container)
    case .reference(let reference): return "\"ref\"" + members(of: reference)
    case .dereference(let reference): return "\"unref\"" + members(of: reference)
    case .unread(let id, let path): return "\"unread\"" + member("id", id) + member(path: path)
    }
  }

  private static func members(of layout: Layout) -> String {
    var text = ",\"children\":" + list(layout.children)
    if let selected = layout.selected { text += ",\"selected\":" + String(selected) }
    if !layout.titles.isEmpty { text += ",\"titles\":" + list(layout.titles) }
    return text + member("presented", layout.presented) + flag("sheet", layout.isSheet)
      + member("delegate", layout.delegate) + flag("hidesBack", layout.hidesBack)
  }

  private static func members(of reference: Reference) -> String {
    member("id", reference.source) + member("to", reference.target)
      + member("strength", reference.strength == .strong ? nil : reference.strength.rawValue)
      + member(path: reference.path)
  }

  private static func member(path: [Hop]) -> String {
    var (text, separator) = (",\"path\":[", "")
    for hop in path {
      text += separator + "{\"type\":" + JSONValue.quoted(hop.type) + member("field", hop.field)
      text += member("in", hop.declaringType == hop.type ? nil : hop.declaringType)
      text += flag("collection", hop.isCollection) + flag("inline", hop.isInline) + "}"
      separator = ","
    }
    return text + "]"
  }

  private static func member(_ key: String, _ value: String?) -> String {
    guard let value else { return "" }
    return ",\"" + key + "\":" + JSONValue.quoted(value)
  }

  private static func flag(_ key: String, _ value: Bool) -> String { value ? ",\"" + key + "\":true" : "" }
  private static func list(_ values: [String]) -> String { JSONValue.strings(values).text }
}
