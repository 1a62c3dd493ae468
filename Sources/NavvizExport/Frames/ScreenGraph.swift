import NavvizAnalysis

/// Screens as nodes, with one edge for each kind of move between two.
struct ScreenGraph {
  struct Edge {
    enum Kind { case taken, leaking, untried }

    let kind: Kind
    let from: String
    let to: String
    let labels: [String]
  }

  private static let screenLimit: Int = 40
  private static let edgeLimit: Int = 100
  /// The limit on screens times edges. `dot` makes a node wherever an edge passes a column, and those take its time.
  private static let sizeLimit: Int = 2_000
  /// The edges in the map of one flow.
  private static let flowEdgeLimit: Int = 24
  private static let labelLimit: Int = 6
  private static let legend: String =
    "Solid: a move that a test made. LEAK: it leaked. Dashed: an exit that no test took."

  /// The type of each screen's owner.
  private(set) var screens: [String: String?]
  private(set) var edges: [Edge]
  private let palette: Palette
  private var title: String?

  init(_ map: FlowMap) {
    func label(of move: FlowMap.Transition) -> String {
      map.onlyReleasesEarly(move) ? "\(move.label), freed too early" : move.label
    }
    func edges(_ kind: Edge.Kind, _ moves: [FlowMap.Transition]) -> [Edge] {
      Dictionary(grouping: moves) { [$0.from, $0.to] }.values.sorted { $0[0] < $1[0] }.map {
        Edge(kind: kind, from: $0[0].from, to: $0[0].to, labels: $0.map(label(of:)))
      }
    }
    let seen: [FlowMap.Transition] = map.moves.keys.sorted()
    let taken: [Edge] = edges(.taken, seen.filter { map.moves[$0]?.isEmpty == true && $0.from != $0.to })
    let leaking: [Edge] = edges(.leaking, seen.filter { map.moves[$0]?.isEmpty == false })
    self.edges = taken + leaking + edges(.untried, map.untriedMoves)
    screens = map.screens
    palette = Palette(types: map.coordinatorTypes)
  }

  /// Whether the graph can be drawn whole, quickly, and still be read.
  var isSmall: Bool {
    guard screens.count <= Self.screenLimit, edges.count <= Self.edgeLimit else { return false }
    return screens.count * edges.count <= Self.sizeLimit
  }

  func owner(of screen: String) -> String? { screens[screen].flatMap(\.self) }
  func color(of screen: String) -> Color { palette.color(ofType: owner(of: screen)) }

  /// For each flow from which a move leaked, the part of the graph around it. A screen with no owner is its own flow.
  var leakingFlows: [(name: String, part: ScreenGraph)] {
    var touching: [String: [Edge]] = [:]
    for edge in edges {
      for name in Set([flow(of: edge.from), flow(of: edge.to)]) { touching[name, default: []].append(edge) }
    }
    let names: Set<String> = Set(edges.filter { $0.kind == .leaking }.map { flow(of: $0.from) })
    return names.sorted().map { ($0, part(around: $0, edges: touching[$0] ?? [])) }
  }

  private func flow(of screen: String) -> String { owner(of: screen) ?? screen }

  /// Keeps the flow's leaks first, then the other moves between the same screens, then the rest of its own moves.
  private func part(around name: String, edges: [Edge]) -> ScreenGraph {
    func isOwnLeak(_ edge: Edge) -> Bool { edge.kind == .leaking && flow(of: edge.from) == name }
    let leakEnds: Set<String> = Set(edges.filter(isOwnLeak).flatMap { [$0.from, $0.to] })
    func rank(_ edge: Edge) -> Int {
      if isOwnLeak(edge) { return 0 }
      if leakEnds.isSuperset(of: [edge.from, edge.to]) { return 1 }
      if flow(of: edge.from) == flow(of: edge.to) { return 2 }
      return edge.kind == .untried ? 4 : 3
    }
    var part: ScreenGraph = self
    part.edges = Array(edges.map { (rank($0), $0) }.sorted { $0.0 < $1.0 }.prefix(Self.flowEdgeLimit).map(\.1))
    let shown: Set<String> = Set(part.edges.flatMap { [$0.from, $0.to] })
    part.screens = Dictionary(uniqueKeysWithValues: shown.map { ($0, owner(of: $0)) })
    let omitted: Int = edges.count - part.edges.count
    let remark: String = omitted > 0 ? " \(counted(omitted, "more edge")) not drawn." : ""
    part.title = "The moves to, from and within \(FlowMapPicture.label(name)).\(remark)"
    return part
  }

  var dot: String {
    let leaking: Set<String> = Set(edges.filter { $0.kind == .leaking }.flatMap { [$0.from, $0.to] })
    let names: [String] = leaking.sorted() + Set(screens.keys).subtracting(leaking).sorted()
    let numbers: [String: Int] = Dictionary(uniqueKeysWithValues: zip(names, 0...))
    var statements: [String] = names.enumerated().map { number, name in
      let owner: String = owner(of: name).map { "\\n(\(FlowMapPicture.label($0)))" } ?? ""
      let label: String = FlowMapPicture.label(name) + owner
      return "s\(number) [id=s\(number), label=\"\(label)\", fillcolor=\"\(color(of: name).rawValue)\"];"
    }
    for edge in edges {
      guard let from = numbers[edge.from], let to = numbers[edge.to] else { continue }
      let lines: [String] = edge.labels.prefix(Self.labelLimit).map { FlowMapPicture.label(edge.kind.prefix + $0) }
      statements.append("s\(from) -> s\(to) [label=\"\(lines.joined(separator: "\\n"))\", \(edge.kind.attributes)];")
    }
    return FlowMapPicture.graph(caption: [title, Self.legend].compactMap(\.self), statements: statements)
  }
}

extension ScreenGraph.Edge.Kind {
  fileprivate var prefix: String {
    switch self {
    case .taken: ""
    case .leaking: "LEAK: "
    case .untried: "not tried: "
    }
  }

  fileprivate var attributes: String {
    func colored(_ color: Color) -> String { "color=\"\(color.rawValue)\", fontcolor=\"\(color.rawValue)\"" }
    return switch self {
    case .taken: "\(colored(.muted)), penwidth=1"
    case .leaking: "\(colored(.leak)), penwidth=2.5"
    case .untried: "\(colored(.change)), style=dashed"
    }
  }
}
