/// Writes a trace with one change a line, so that `git diff` reads well.
package struct TraceWriter {
  private var json = JSONBuffer()

  package static func text(of trace: Trace) -> String {
    var whole = "{\"format\":\"\(Trace.formatName)\",\"version\":\(Trace.version),\"tests\":["
    for (index, test) in trace.tests.mapInParallel({ text(of: $0) }).enumerated() {
      whole += index == 0 ? "\n" : ",\n"
      whole += test
    }
    whole += "\n]"
    let checksums: [String] = trace.checksums.sorted { $0.key < $1.key }.map {
      "\n \(JSONBuffer.quoted($0.key)):\(JSONBuffer.quoted($0.value))"
    }
    if !checksums.isEmpty { whole += ",\"checksums\":{\(checksums.joined(separator: ","))\n}" }
    whole += "}\n"
    return whole
  }

  static func text(of test: TestRecord) -> String {
    var writer = TraceWriter()
    writer.add(test)
    return writer.json.text
  }

  static func text(of exploration: TestRecord.SearchRun) -> String {
    "{\"test\":\(JSONBuffer.quoted(exploration.test))\(exploration.isComplete ? ",\"complete\":true" : "")}"
  }

  static func text(of frames: [StackFrame]) -> String {
    var writer = TraceWriter()
    for (index, frame) in frames.enumerated() {
      writer.json.add(index == 0 ? "{\"function\":" : ",{\"function\":")
      writer.json.add(quoting: frame.function)
      writer.add(frame.site, frame.address)
      writer.json.add("}")
    }
    return "[\(writer.json.text)]"
  }

  /// A step on one line, between two other texts.
  static func text(of step: Step, after start: String, before end: String) -> String {
    var writer = TraceWriter()
    writer.json.add(text: start)
    writer.add(step, lineBreak: "")
    writer.json.add(text: end)
    return writer.json.text
  }

  private mutating func add(_ test: TestRecord) {
    json.add(text: "{\"name\":\(JSONBuffer.quoted(test.name)),\"outcome\":\"\(test.outcome.rawValue)\"")
    if let exploration = test.exploration { json.add(text: ",\"exploration\":" + Self.text(of: exploration)) }
    if !test.readsHeap { json.add(",\"heap\":false") }
    json.add("app", if: test.isRunningApp)
    json.add("finalFailure", if: test.isFailureFinal)
    if test.recorderVersion < Trace.version { json.add("recorder", number: test.recorderVersion) }
    json.add("callStacks", test.callStacks?.rawValue)
    if !test.gaps.isEmpty { json.add("gaps", list: test.gaps.map(\.wireName)) }
    if !test.notes.isEmpty { json.add("notes", list: test.notes) }
    json.add(",\"steps\":[")
    for (index, step) in test.steps.enumerated() {
      json.add(index == 0 ? "\n " : ",\n ")
      add(step, lineBreak: "\n  ")
    }
    json.add("\n]")
    if !test.stacks.isEmpty {
      json.add(text: ",\"stacks\":[\n \(test.stacks.map { Self.text(of: $0) }.joined(separator: ",\n "))\n]")
    }
    add(test.source)
    json.add("}")
  }

  private mutating func add(_ source: SourceFacts) {
    if !source.ownModules.isEmpty { json.add("ownModules", list: source.ownModules.sorted()) }
    guard !source.lines.isEmpty else { return }
    json.add(",\"lines\":[")
    for (index, (question, site)) in source.lines.sorted(by: { $0.key < $1.key }).enumerated() {
      json.add(text: (index == 0 ? "" : ",") + "\n {\"of\":" + JSONBuffer.quoted(question))
      add(site, nil)
      json.add("}")
    }
    json.add("\n]")
  }

  private mutating func add(_ step: Step, lineBreak: StaticString) {
    json.add("{\"action\":")
    json.add(quoting: step.action.rawValue)
    json.add("subject", step.subject)
    json.add("actor", step.actor)
    json.add("gesture", step.gesture?.rawValue)
    json.add("label", step.label)
    add(step.site, step.callAddress)
    json.add("stack", number: step.stack)
    if step.phase != .body { json.add("phase", step.phase.rawValue) }
    json.add("settled", if: step.isSettled)
    json.add("awaited", if: step.wasAwaited)
    json.add(",\"changes\":[")
    for (index, change) in step.changes.enumerated() {
      if index > 0 { json.add(",") }
      json.add(lineBreak)
      add(change)
      json.add("}")
    }
    json.add("]}")
  }

  private mutating func add(_ site: SourceSite?, _ address: CodeAddress?) {
    if let site {
      json.add("file", site.file)
      json.add("line", number: site.line)
    }
    if let address {
      json.add("image", address.image)
      json.add("offset", number: address.offset)
    }
  }

  private mutating func add(_ change: Change) {
    switch change {
    case .new(let id, let role, let origin, let qualifiedType):
      begin("new", id)
      json.add("role", role.wireName)
      json.add("kind", role.wireKind)
      json.add("type", qualifiedType)
      json.add("inherited", if: origin != .thisTest)
      json.add("carried", if: origin == .earlierTest)
    case .track(let id, let name, let isReusable, let reason):
      begin("track", id)
      json.add("name", name)
      json.add("reusable", if: isReusable)
      json.add("reason", reason)
    case .uncounted(let id, let type):
      begin("uncounted", id)
      json.add("by", type)
    case .free(let id): begin("free", id)
    case .layout(let id, let layout):
      begin("layout", id)
      add(layout)
    case .parent(let id, let parent): begin("parent", id, to: parent)
    case .owner(let id, let owner): begin("owner", id, to: owner)
    case .link(let id, let container): begin("link", id, to: container)
    case .expect(let id, let container): begin("expect", id, to: container)
    case .reference(let reference): add(reference, as: "ref")
    case .dereference(let reference): add(reference, as: "unref")
    case .involvement(let id, let involvement, let coordinators):
      begin(involvement.rawValue, id)
      json.add("coordinators", list: coordinators)
    case .searched(let id): begin("searched", id)
    case .heldFromOutside(let id, let reference):
      begin("held", id)
      json.add("uncertain", if: !reference.isCertain)
      json.add("property", reference.property)
      add(path: reference.path)
    case .alsoHeld(let id, let holder, let path):
      begin("alsoHeld", id)
      json.add("by", holder)
      add(path: path)
    case .size(let id, let footprint):
      begin("size", id)
      json.add("objects", number: footprint.objects)
      json.add("bytes", number: footprint.bytes)
    case .dependency(let id, let owner, let age):
      begin("dependency", id, to: owner)
      json.add("age", age?.rawValue)
    case .builder(let id): begin("builder", id)
    case .waited(let id): begin("waited", id)
    case .twin(let id, let original): begin("twin", id, to: original)
    case .stayed(let id, let milliseconds):
      begin("stayed", id)
      json.add("milliseconds", number: milliseconds)
    case .ignoresAppearance(let id): begin("ignoresAppearance", id)
    case .router(let id, let isMock):
      begin("router", id)
      json.add("mock", if: isMock)
    case .state(let id, let router): begin("state", id, to: router)
    case .uncalled(let id): begin("uncalled", id)
    case .prepared(let id): begin("prepared", id)
    case .zeroed(let id): begin("zeroed", id)
    case .dangling(let id, let coordinator): begin("dangling", id, to: coordinator)
    case .madeBySystem(let id): begin("system", id)
    case .refused(let id): begin("refused", id)
    case .unread(let id, let path):
      begin("unread", id)
      add(path: path)
    }
  }

  private mutating func begin(_ operation: String, _ id: ObjectID, to other: ObjectID? = nil) {
    json.add("{\"op\":")
    json.add(quoting: operation)
    json.add("id", id)
    json.add("to", other)
  }

  private mutating func add(_ layout: ContainerState) {
    json.add("children", list: layout.children)
    if !layout.visible.isEmpty { json.add("visible", list: layout.visible) }
    json.add("selected", number: layout.selectedTab)
    if !layout.titles.isEmpty { json.add("titles", list: layout.titles) }
    json.add("presented", layout.presented)
    json.add("sheet", if: layout.isSheet)
    json.add("delegate", layout.delegate)
    json.add("hidesBack", if: layout.hidesBack)
    json.add("hidden", if: layout.isHidden)
    json.add("neverShown", if: layout.wasNeverShown)
    json.add("disconnected", if: layout.isDisconnected)
  }

  private mutating func add(_ reference: Reference, as operation: String) {
    begin(operation, reference.source, to: reference.target)
    if reference.strength != .strong { json.add("strength", reference.strength.rawValue) }
    add(path: reference.path)
  }

  private mutating func add(path: [Hop]) {
    json.add(",\"path\":[")
    for (index, hop) in path.enumerated() {
      json.add(index == 0 ? "{\"type\":" : ",{\"type\":")
      json.add(quoting: hop.type)
      json.add("field", hop.field)
      if hop.declaringType != hop.type { json.add("in", hop.declaringType) }
      json.add("collection", if: hop.isCollection)
      json.add("keyed", if: hop.isKeyed)
      if let mutability = hop.mutability { json.add(mutability == .constant ? ",\"var\":false" : ",\"var\":true") }
      json.add("inline", if: hop.isInline)
      json.add("eraser", if: hop.isInTypeEraser)
      json.add("holder", hop.holder?.rawValue)
      json.add("scope", hop.scope)
      json.add("function", hop.function)
      add(hop.site, hop.address)
      json.add("guessed", if: hop.isGuessed)
      json.add("wrapper", hop.wrapper)
      json.add("}")
    }
    json.add("]")
  }
}
