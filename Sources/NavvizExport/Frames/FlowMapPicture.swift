import NavvizAnalysis

/// One picture of the flow map, for Graphviz's `dot` engine.
package struct FlowMapPicture {
  /// The leaking flow that it shows. It is nil for the map of the whole app.
  package let flow: String?
  private let source: () -> String

  fileprivate init(flow: String?, source: @escaping () -> String) {
    self.flow = flow
    self.source = source
  }

  package var dot: String { source() }

  package func svg() throws(GraphvizError) -> [UInt8] {
    Array(FrameRenderer.withoutNames(try Graphviz.svg(from: dot, engine: "dot")).joined(separator: [0x0A])) + [0x0A]
  }

  /// A name as one line of a label.
  static func label(_ text: String, width: Int = 260) -> String { Escape.dot(Font(12).fitting(text, in: width)) }

  /// A whole graph, given its caption's lines as labels.
  static func graph(caption: [String], statements: [String]) -> String {
    let label: String = caption.count == 1 ? caption[0] : caption.map { $0 + "\\l" }.joined()
    return """
      // Drawn by navviz.
      digraph navviz {
      graph [id=navviz, rankdir=LR, pad=0.2, bgcolor=white, nodesep=0.3, fontname=Arial, fontsize=12, labelloc=t,
        labeljust=l, label="\(label)"];
      node [shape=box, style=filled, color="\(Color.muted.rawValue)", fontname=Arial, fontsize=13, margin="0.15,0.08"];
      edge [fontname=Arial, fontsize=11];
      \(statements.map { $0 + "\n" }.joined())}

      """
  }
}

extension FlowMap {
  /// The map of the whole app, and for a large app one more for each leaking flow. The time that `dot` takes grows
  /// steeply with a graph's size, so each picture has a limit on that.
  package var pictures: [FlowMapPicture] {
    let graph = ScreenGraph(self)
    guard !graph.isSmall else { return [FlowMapPicture(flow: nil) { graph.dot }] }
    let overview = FlowMapPicture(flow: nil) { FlowOverview(graph, starts: firstScreens).dot }
    return [overview] + graph.leakingFlows.map { flow, part in FlowMapPicture(flow: flow) { part.dot } }
  }

  /// The map of the whole app.
  package func svg() throws(GraphvizError) -> [UInt8] { try pictures[0].svg() }
}
