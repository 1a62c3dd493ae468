// The file format as it is decoded. These types are apart from the model so that changing one cannot change the other.
import NavvizTrace

struct WireTrace: Decodable {

  private enum CodingKeys: String, CodingKey { case format, version, tests, checksums }

  let model: Trace

  /// Checks what the file is before reading on, so that a newer one is refused by name and not as damaged.
  init(from decoder: any Decoder) throws {
    guard let container = try? decoder.container(keyedBy: CodingKeys.self),
      (try? container.decode(String.self, forKey: .format)) == Trace.formatName
    else { throw TraceError.foreign }
    let version = try container.decode(Int.self, forKey: .version)
    if version > Trace.version { throw TraceError.newer(version: version) }
    if version < 1 { throw TraceError.damaged("there is no version \(version) of the format") }
    let tests: [TestRecord] = try container.decode([WireTest].self, forKey: .tests).map { stored in
      var test: TestRecord = version == 1 ? stored.model.migratedFromVersion1 : stored.model
      test.recorderVersion = min(test.recorderVersion, version)
      return test
    }
    model = try Trace(
      tests: tests, checksums: container.decodeIfPresent([String: String].self, forKey: .checksums) ?? [:])
  }
}

struct WireTest: Decodable {
  private enum CodingKeys: String, CodingKey {
    case name, exploration, outcome, heap, callStacks, gaps, notes, steps, stacks, finalFailure, recorder, ownModules,
      lines, app
  }

  let model: TestRecord

  init(from decoder: any Decoder) throws {
    let container = try decoder.container(keyedBy: CodingKeys.self)
    var test = try TestRecord(
      name: container.name(.name),
      exploration: container.decodeIfPresent(WireExploration.self, forKey: .exploration)?.model,
      outcome: TestRecord.Outcome(rawValue: container.decode(String.self, forKey: .outcome)) ?? .unknown,
      readsHeap: container.decodeIfPresent(Bool.self, forKey: .heap) ?? true,
      steps: container.decode([WireStep].self, forKey: .steps).map(\.model),
      notes: container.decodeIfPresent([String].self, forKey: .notes) ?? [])
    test.callStacks = try container.optionalName(.callStacks).map { TestRecord.CallStacks(rawValue: $0) ?? .stripped }
    test.gaps = try (container.decodeIfPresent([String].self, forKey: .gaps) ?? []).compactMap(TestRecord.Gap.init)
    test.stacks = try (container.decodeIfPresent([[WireFrame]].self, forKey: .stacks) ?? []).map { $0.map(\.model) }
    test.isFailureFinal = try container.flag(.finalFailure)
    test.isRunningApp = try container.flag(.app)
    test.recorderVersion = try container.decodeIfPresent(Int.self, forKey: .recorder) ?? Trace.version
    test.source.ownModules = try container.decodeIfPresent(Set<String>.self, forKey: .ownModules) ?? []
    for answer in try container.decodeIfPresent([WireLine].self, forKey: .lines) ?? [] {
      test.source.lines[answer.of] = SourceSite(file: answer.file, line: answer.line)
    }
    model = test
  }
}

private struct WireLine: Decodable {
  let of: String
  let file: String
  let line: Int
}

struct WireFrame: Decodable {
  private enum CodingKeys: String, CodingKey { case function, file, line, image, offset }

  let model: StackFrame

  init(from decoder: any Decoder) throws {
    let container: KeyedDecodingContainer<CodingKeys> = try decoder.container(keyedBy: CodingKeys.self)
    model = try StackFrame(
      function: container.name(.function), site: container.site(file: .file, line: .line),
      address: container.address(image: .image, offset: .offset))
  }
}

struct WireExploration: Decodable {
  private enum CodingKeys: String, CodingKey { case test, complete }

  let model: TestRecord.SearchRun

  init(from decoder: any Decoder) throws {
    let container = try decoder.container(keyedBy: CodingKeys.self)
    model = try TestRecord.SearchRun(test: container.name(.test), isComplete: container.flag(.complete))
  }
}

struct WireStep: Decodable {
  private enum CodingKeys: String, CodingKey {
    case action, subject, actor, gesture, label, file, line, image, offset, stack, phase, settled, awaited, changes
  }

  let model: Step

  init(from decoder: any Decoder) throws {
    let container = try decoder.container(keyedBy: CodingKeys.self)
    var step = try Step(
      Step.Action(rawValue: container.decode(String.self, forKey: .action)) ?? .update,
      subject: container.optionalName(.subject), actor: container.optionalName(.actor),
      gesture: container.optionalName(.gesture).flatMap(Gesture.init),
      label: container.optionalName(.label),
      site: container.site(file: .file, line: .line),
      phase: container.optionalName(.phase).flatMap(Step.Phase.init) ?? .body,
      isSettled: container.flag(.settled), wasAwaited: container.flag(.awaited),
      changes: container.decode([WireChange].self, forKey: .changes).compactMap(\.model))
    step.callAddress = try container.address(image: .image, offset: .offset)
    step.stack = try container.decodeIfPresent(Int.self, forKey: .stack)
    model = step
  }
}

private struct WireChange: Decodable {
  private enum CodingKeys: String, CodingKey {
    case op, id, to, role, kind, inherited, carried, coordinators, name, reusable, strength, path
    case type, uncertain, property, mock, age, by, objects, bytes, reason, milliseconds
    case children, visible, selected, titles, presented, sheet, delegate, hidesBack, hidden, neverShown, disconnected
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
    let operation = try container.decode(String.self, forKey: .op)
    switch operation {
    case "new":
      let role = try Role(wireName: container.optionalName(.role), kind: container.name(.kind))
      let olderOrigin: Origin = try container.flag(.carried) ? .earlierTest : .beforeTest
      model = try .new(
        container.name(.id), role: role, origin: container.flag(.inherited) ? olderOrigin : .thisTest,
        qualifiedType: container.optionalName(.type))
    case "track":
      model = try .track(
        container.name(.id), name: container.optionalName(.name), isReusable: container.flag(.reusable),
        reason: container.optionalName(.reason))
    case "uncounted": model = try .uncounted(container.name(.id), by: container.name(.by))
    case "layout": model = try .layout(container.name(.id), Self.contents(in: container))
    case "free": model = try .free(container.name(.id))
    case "parent": model = try .parent(container.name(.id), container.optionalName(.to))
    case "owner": model = try .owner(container.name(.id), container.name(.to))
    case "link": model = try .link(container.name(.id), container: container.name(.to))
    case "expect": model = try .expect(container.name(.id), container: container.name(.to))
    case "ref": model = try .reference(reference())
    case "unref": model = try .dereference(reference())
    case "unread": model = try .unread(container.name(.id), path: path())
    case "held":
      let reference = try OutsideReference(
        path: path(), isCertain: !container.flag(.uncertain), property: container.optionalName(.property))
      model = try .heldFromOutside(container.name(.id), reference)
    case "alsoHeld": model = try .alsoHeld(container.name(.id), by: container.optionalName(.by), path: path())
    case "size":
      model = try .size(
        container.name(.id), Footprint(objects: container.amount(.objects), bytes: container.amount(.bytes)))
    case "dependency":
      let age: DependentAge? = try container.optionalName(.age).flatMap(DependentAge.init)
      model = try .dependency(container.name(.id), of: container.name(.to), age: age)
    case "builder": model = try .builder(container.name(.id))
    case "waited": model = try .waited(container.name(.id))
    case "twin": model = try .twin(container.name(.id), of: container.name(.to))
    case "stayed":
      model = try .stayed(container.name(.id), milliseconds: container.decode(Int.self, forKey: .milliseconds))
    case "ignoresAppearance": model = try .ignoresAppearance(container.name(.id))
    case "router": model = try .router(container.name(.id), isMock: container.flag(.mock))
    case "state": model = try .state(container.name(.id), of: container.name(.to))
    case "uncalled": model = try .uncalled(container.name(.id))
    case "prepared": model = try .prepared(container.name(.id))
    case "zeroed": model = try .zeroed(container.name(.id))
    case "dangling": model = try .dangling(container.name(.id), to: container.name(.to))
    case "system": model = try .madeBySystem(container.name(.id))
    case "refused": model = try .refused(container.name(.id))
    case "searched": model = try .searched(container.name(.id))
    default:
      model = try Involvement(rawValue: operation).map {
        try .involvement(container.name(.id), $0, container.decode([String].self, forKey: .coordinators))
      }
    }
  }

  private static func contents(in container: KeyedDecodingContainer<CodingKeys>) throws -> ContainerState {
    var contents = try ContainerState(children: container.decode([String].self, forKey: .children))
    if let visible = try container.decodeIfPresent([String].self, forKey: .visible) {
      contents.visible = visible
    } else if let tab = try container.decodeIfPresent(Int.self, forKey: .selected),
      contents.children.indices.contains(tab)
    {
      contents.visible = [contents.children[tab]]
    }
    contents.titles = try container.decodeIfPresent([String].self, forKey: .titles) ?? []
    contents.presented = try container.optionalName(.presented)
    contents.isSheet = try container.flag(.sheet)
    contents.delegate = try container.optionalName(.delegate)
    contents.hidesBack = try container.flag(.hidesBack)
    contents.isHidden = try container.flag(.hidden)
    contents.wasNeverShown = try container.flag(.neverShown)
    contents.isDisconnected = try container.flag(.disconnected)
    return contents
  }
}

private struct WireHop: Decodable {
  private enum CodingKeys: String, CodingKey {
    case type, field, `in`, collection, inline, eraser, holder, scope, function, file, line, image, offset, guessed,
      wrapper, opaque, keyed, `var`
  }

  let model: Hop

  init(from decoder: any Decoder) throws {
    let container = try decoder.container(keyedBy: CodingKeys.self)
    var hop = try Hop(
      container.name(.type), container.optionalName(.field), declaredIn: container.optionalName(.in),
      isCollection: container.flag(.collection), isInline: container.flag(.inline),
      isInTypeEraser: container.flag(.eraser), holder: container.optionalName(.holder).flatMap(HolderKind.init),
      scope: container.optionalName(.scope))
    hop.function = try container.optionalName(.function)
    hop.site = try container.site(file: .file, line: .line)
    hop.address = try container.address(image: .image, offset: .offset)
    hop.isKeyed = try container.flag(.keyed)
    hop.mutability = try container.decodeIfPresent(Bool.self, forKey: .var).map { $0 ? .variable : .constant }
    hop.isGuessed = try container.flag(.guessed)
    // Version 2 marked a field that is a `Mutex` as opaque.
    let isVersion2Mutex: Bool = try container.flag(.opaque) && hop.field != nil
    hop.wrapper = try isVersion2Mutex ? "Mutex" : container.optionalName(.wrapper)
    model = hop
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

  fileprivate func site(file: Key, line: Key) throws -> SourceSite? {
    try optionalName(file).map { SourceSite(file: $0, line: try decode(Int.self, forKey: line)) }
  }

  fileprivate func address(image: Key, offset: Key) throws -> CodeAddress? {
    try optionalName(image).map { CodeAddress(image: $0, offset: try decode(Int.self, forKey: offset)) }
  }

  /// A count that is small enough to be added to any number of others.
  fileprivate func amount(_ key: Key) throws -> Int { min(max(0, try decode(Int.self, forKey: key)), 1 << 40) }

  fileprivate func flag(_ key: Key) throws -> Bool { try decodeIfPresent(Bool.self, forKey: key) ?? false }
}
