// The file format as it is decoded. These types are apart from the model so that changing one cannot change the other.

struct WireTrace: Decodable {
  static let formatName: String = "navviz-trace"

  private enum CodingKeys: String, CodingKey { case format, version, tests }

  let tests: [WireTest]

  /// Checks what the file is before reading on, so that a newer one is refused by name and not as damaged.
  init(from decoder: any Decoder) throws {
    guard let container = try? decoder.container(keyedBy: CodingKeys.self),
      (try? container.decode(String.self, forKey: .format)) == Self.formatName
    else { throw TraceError.foreign }
    let version = try container.decode(Int.self, forKey: .version)
    if version > Trace.version { throw TraceError.newer(version: version) }
    if version < 1 { throw TraceError.damaged("there is no version \(version) of the format") }
    tests = try container.decode([WireTest].self, forKey: .tests)
  }
}

struct WireTest: Decodable {
  private enum CodingKeys: String, CodingKey { case name, exploration, outcome, heap, notes, steps }

  let model: TestRecord

  init(from decoder: any Decoder) throws {
    let container = try decoder.container(keyedBy: CodingKeys.self)
    model = try TestRecord(
      name: container.name(.name),
      exploration: container.decodeIfPresent(WireExploration.self, forKey: .exploration)?.model,
      outcome: TestRecord.Outcome(rawValue: container.decode(String.self, forKey: .outcome)) ?? .unknown,
      readsHeap: container.decodeIfPresent(Bool.self, forKey: .heap) ?? true,
      steps: container.decode([WireStep].self, forKey: .steps).map(\.model),
      notes: container.decodeIfPresent([String].self, forKey: .notes) ?? [])
  }
}

struct WireExploration: Decodable {
  private enum CodingKeys: String, CodingKey { case test, complete }

  let model: TestRecord.Exploration

  init(from decoder: any Decoder) throws {
    let container = try decoder.container(keyedBy: CodingKeys.self)
    model = try TestRecord.Exploration(test: container.name(.test), isComplete: container.flag(.complete))
  }
}

struct WireStep: Decodable {
  private enum CodingKeys: String, CodingKey {
    case action, subject, actor, gesture, label, file, line, phase, settled, awaited, changes
  }

  let model: Step

  init(from decoder: any Decoder) throws {
    let container = try decoder.container(keyedBy: CodingKeys.self)
    model = try Step(
      Step.Action(rawValue: container.decode(String.self, forKey: .action)) ?? .update,
      subject: container.optionalName(.subject), actor: container.optionalName(.actor),
      gesture: container.optionalName(.gesture).flatMap(Gesture.init),
      label: container.optionalName(.label),
      site: container.optionalName(.file).map {
        SourceSite(file: $0, line: try container.decode(Int.self, forKey: .line))
      },
      phase: container.optionalName(.phase).flatMap(Step.Phase.init) ?? .body,
      isSettled: container.flag(.settled), wasAwaited: container.flag(.awaited),
      changes: container.decode([WireChange].self, forKey: .changes).compactMap(\.model))
  }
}

private struct WireChange: Decodable {
  private enum CodingKeys: String, CodingKey {
    case op, id, to, kind, inherited, name, reusable, strength, path
    case children, selected, titles, presented, sheet, delegate, hidesBack, hidden
  }

  /// Nil for a kind of change that a later version added.
  let model: Change?

  init(from decoder: any Decoder) throws {
    let container = try decoder.container(keyedBy: CodingKeys.self)
    func path() throws -> [Hop] { try container.decode([WireHop].self, forKey: .path).map(\.model) }
    func reference() throws -> Reference {
      // A strength that this version does not know must not be taken for a strong one.
      let strength = try container.optionalName(.strength).map { Reference.Strength(rawValue: $0) ?? .weak }
      return try Reference(
        from: container.name(.id), to: container.name(.to), strength: strength ?? .strong, path: path())
    }
    switch try container.decode(String.self, forKey: .op) {
    case "new":
      let kind = try ObjectKind(rawValue: container.name(.kind)) ?? .object
      model = try .new(container.name(.id), kind: kind, isInherited: container.flag(.inherited))
    case "track":
      model = try .track(
        container.name(.id), name: container.optionalName(.name), isReusable: container.flag(.reusable))
    case "layout":
      let layout = try Layout(
        children: container.decode([String].self, forKey: .children),
        selected: container.decodeIfPresent(Int.self, forKey: .selected),
        titles: container.decodeIfPresent([String].self, forKey: .titles) ?? [],
        presented: container.optionalName(.presented), isSheet: container.flag(.sheet),
        delegate: container.optionalName(.delegate), hidesBack: container.flag(.hidesBack),
        isHidden: container.flag(.hidden))
      model = try .layout(container.name(.id), layout)
    case "free": model = try .free(container.name(.id))
    case "parent": model = try .parent(container.name(.id), container.optionalName(.to))
    case "owner": model = try .owner(container.name(.id), container.name(.to))
    case "link": model = try .link(container.name(.id), container: container.name(.to))
    case "expect": model = try .expect(container.name(.id), container: container.name(.to))
    case "ref": model = try .reference(reference())
    case "unref": model = try .dereference(reference())
    case "unread": model = try .unread(container.name(.id), path: path())
    default: model = nil
    }
  }
}

private struct WireHop: Decodable {
  private enum CodingKeys: String, CodingKey { case type, field, `in`, collection, inline }

  let model: Hop

  init(from decoder: any Decoder) throws {
    let container = try decoder.container(keyedBy: CodingKeys.self)
    model = try Hop(
      container.name(.type), container.optionalName(.field), declaredIn: container.optionalName(.in),
      isCollection: container.flag(.collection), isInline: container.flag(.inline))
  }
}

extension KeyedDecodingContainer {
  fileprivate func name(_ key: Key) throws -> String {
    let name = try decode(String.self, forKey: key)
    guard name.utf8.count <= TraceLimits.nameLength else {
      throw TraceError.tooLarge("a \"\(key.stringValue)\" is longer than \(TraceLimits.nameLength) bytes")
    }
    return name
  }

  fileprivate func optionalName(_ key: Key) throws -> String? {
    try contains(key) && !decodeNil(forKey: key) ? name(key) : nil
  }

  fileprivate func flag(_ key: Key) throws -> Bool { try decodeIfPresent(Bool.self, forKey: key) ?? false }
}
