import NavvizTrace

extension TestData {
  /// The data as the viewer reads it. Every `record` writes this for every step, where `JSONEncoder` costs too much.
  func json() throws -> [UInt8] {
    var json = JSONBuffer()
    json.add(text: "{\"first\":\(first),\"pictures\":\(pictures.isEmpty ? "[]" : try pictures.jsonText())")
    json.add("files", number: files)
    json.add(key: "steps")
    json.add(steps) { $0.add($1) }
    json.add(key: "stacks")
    json.add(stacks) { json, frames in json.add(frames) { $0.add($1) } }
    json.add(key: "objects")
    json.add(objects) { $0.add($1) }
    json.add(key: "holdings")
    json.add(holdings) { $0.add($1) }
    json.add("}")
    return json.bytes
  }
}

extension JSONBuffer {
  fileprivate mutating func add(_ step: TestData.Step) {
    addObject(firstKey: "text", step.text) { json in
      json.add("site", step.site)
      json.add("stack", number: step.stack)
      json.add("under", number: step.under)
      json.add("user", if: step.user)
      json.add("backOut", if: step.backOut)
      json.add("only", step.only)
    }
  }

  fileprivate mutating func add(_ frame: TestData.Frame) {
    addObject(firstKey: "name", frame.name) { $0.add("site", frame.site) }
  }

  fileprivate mutating func add(_ life: TestData.Life) {
    addObject(firstKey: "id", life.id) { json in
      json.add("coordinator", if: life.coordinator)
      json.add("first", number: life.first)
      json.add("freed", number: life.freed)
      json.add(key: "events")
      json.add(life.events) { $0.add($1) }
      json.add(key: "statuses")
      json.add(life.statuses) { $0.add($1) }
      guard let leak: TestData.Life.Leak = life.leak else { return }
      json.add(key: "leak")
      json.add(leak)
    }
  }

  private mutating func add(_ event: TestData.Life.Event) {
    addObject(firstKey: "text", event.text) { json in
      json.add("step", number: event.step)
      json.add("reason", event.reason)
    }
  }

  private mutating func add(_ leak: TestData.Life.Leak) {
    addObject(firstKey: "kind", leak.kind) { json in
      json.add("step", number: leak.step)
      json.add("path", leak.path)
      json.add("fix", leak.fix)
      json.add("site", leak.site)
    }
  }

  fileprivate mutating func add(_ holding: TestData.Holding) {
    addObject(firstKey: "to", holding.to) { json in
      json.add("position", number: holding.position)
      json.add("from", holding.from)
      json.add("path", holding.path)
      json.add("strength", holding.strength)
      json.add("first", number: holding.first)
      json.add("end", number: holding.end)
    }
  }

  private mutating func addObject(firstKey: StaticString, _ value: String, addOthers: (inout JSONBuffer) -> Void) {
    add("{\"")
    add(firstKey)
    add("\":")
    add(quoting: value)
    addOthers(&self)
    add("}")
  }
}
