import NavvizTrace

/// Writes a test's steps by hand: a root coordinator with a stack in a window, which pushes and pops child flows.
package struct Script {
  package private(set) var test: TestRecord
  private var stack: [ObjectID] = ["RootScreen#1"]
  private var flows: [ObjectID?] = []
  private var counts: [String: Int] = [:]
  private let holder: String
  private let field: String
  private let file: String

  package init(_ name: String, holder: String = "Root", field: String = "children", file: String = "Sources/Root.swift")
  {
    self.holder = holder
    self.field = field
    self.file = file
    test = TestRecord(name: name, outcome: .passed)
    test.steps = [
      Step(
        .create, subject: "Root#1",
        changes: [.new("Root#1", role: .coordinator), .track("Root#1", name: nil, isReusable: false)]),
      Step(
        .setRoot, subject: "Stack#1", isSettled: true,
        changes: [
          .new("Window#1", role: .window), .new("Stack#1", role: .container(.stack)),
          .new(stack[0], role: .screen), .owner(stack[0], "Root#1"),
          .layout("Window#1", Self.stack(["Stack#1"])), .layout("Stack#1", Self.stack(stack)),
        ]),
    ]
  }

  /// Pushes a screen, which belongs to a new child flow if one is named.
  package func push(_ screenType: String, flow flowType: String? = nil) -> Script {
    var next = self
    let (screen, flow) = (next.name(screenType), flowType.map { next.name($0) })
    var changes: [Change] = [.new(screen, role: .screen)]
    if let flow {
      let creation: [Change] = [
        .new(flow, role: .coordinator), .track(flow, name: nil, isReusable: false),
      ]
      next.test.steps += [
        Step(.create, subject: flow, changes: creation),
        Step(
          .addChild, subject: flow, site: SourceSite(file: file, line: 12),
          changes: [.parent(flow, "Root#1"), .reference(hold(flow))]),
      ]
      changes.append(.owner(screen, flow))
    }
    next.stack.append(screen)
    next.flows.append(flow)
    next.test.steps.append(
      Step(
        .push, subject: screen, isSettled: true, changes: changes + [.layout("Stack#1", Self.stack(next.stack))]))
    return next
  }

  package func back(leaks: Bool = false) -> Script {
    var next = self
    let (screen, flow) = (next.stack.removeLast(), next.flows.removeLast())
    let changes: [Change] = [.layout("Stack#1", Self.stack(next.stack)), .free(screen)]
    next.test.steps.append(
      Step(.pop, subject: screen, gesture: .backButton, isSettled: leaks || flow == nil, changes: changes))
    guard let flow, !leaks else { return next }
    next.test.steps += [
      Step(.removeChild, subject: flow, changes: [.parent(flow, nil), .dereference(hold(flow))]),
      Step(.free, subject: flow, isSettled: true, wasAwaited: true, changes: [.free(flow)]),
    ]
    return next
  }

  /// Opens a flow and goes back, some number of times.
  package func visit(_ flow: String, leaks: Bool, times: Int = 1) -> Script {
    (0..<times).reduce(self) { script, _ in script.push(flow + "Screen", flow: flow).back(leaks: leaks) }
  }

  package func adding(_ step: Step) -> Script {
    var next = self
    next.test.steps.append(step)
    return next
  }

  private static func stack(_ children: [ObjectID]) -> ContainerState {
    ContainerState(children: children, visible: children.suffix(1))
  }

  private func hold(_ flow: ObjectID) -> Reference {
    Reference(from: "Root#1", to: flow, path: [Hop(holder, field, declaredIn: "Root", isCollection: true)])
  }

  private mutating func name(_ type: String) -> ObjectID {
    counts[type, default: 0] += 1
    return "\(type)#\(counts[type] ?? 0)"
  }
}

extension Trace {
  package init(_ scripts: Script...) { self.init(tests: scripts.map(\.test)) }
}

/// Names that would be markup, a command or a path if they were not escaped.
package let hostileNames: [String] = [
  "a\"b'c", "<script>alert(1)</script>", "x]]>y", "a|b", #"back\slash\n\N"#, "100%0A", "::error::x", "../../up",
  "two\nlines\r",
  "bell\u{7}\u{1B}[31m\u{FFFF}", "emoji 🧭", "画面", "a&amp;b", "<!--",
]

/// An app too large for one map, in which one flow leaks.
package let appWithManyFlows = Trace(
  tests: (10..<60).map { Script("test\($0)").visit("Flow\($0)", leaks: $0 == 20).test })
