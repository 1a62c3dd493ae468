import NavvizTrace

/// A chain of strong references from one object to another.
struct HoldingPath {
  /// From the holder onwards.
  let edges: [Edge]

  var hops: [Hop] { edges.flatMap(\.path) }
  var holder: Entity? { edges.first?.source }
  /// The objects between the two ends.
  var via: [Entity] { edges.dropFirst().map(\.source) }

  /// The shortest path to `target` from an object for which `isHolder` holds. Ties go to the fields that sort first and
  /// then to the oldest holder, so that the order of a run does not change a fingerprint.
  static func shortest(
    to target: Entity, usesPresentation: Bool = true, through canPass: (Entity) -> Bool, from isHolder: (Entity) -> Bool
  ) -> HoldingPath? {
    var open: [(entity: Entity, length: Int, edges: [Edge])] = [(target, 0, [])]
    var closed: Set<Entity> = []
    func isBefore(_ left: Int, _ right: Int) -> Bool {
      guard open[left].length == open[right].length else { return open[left].length < open[right].length }
      let keys = [left, right].map { open[$0].edges.flatMap(\.path).map(\.declaration).joined(separator: " ") }
      return (keys[0], open[left].entity.index) < (keys[1], open[right].entity.index)
    }
    while let best = open.indices.min(by: isBefore) {
      let (entity, length, edges) = open.remove(at: best)
      if !edges.isEmpty, isHolder(entity) { return HoldingPath(edges: edges) }
      guard edges.isEmpty || canPass(entity), closed.insert(entity).inserted else { continue }
      for edge in entity.strongIncoming where usesPresentation || !edge.isPresentation {
        open.append((edge.source, length + edge.path.count, [edge] + edges))
      }
    }
    return nil
  }
}

extension Entity {
  /// The strong references to this object, with those that UIKit holds.
  var strongIncoming: [Edge] {
    incoming.filter { $0.strength == .strong }
      + [host, presented].compactMap { $0.map { Edge(uikitFrom: $0, to: self) } }
  }

  /// The objects that this one keeps alive directly.
  var strongTargets: [Entity] {
    outgoing.filter { $0.strength == .strong }.map(\.target) + children
      + [presented, isPresented ? host : nil].compactMap(\.self)
  }
}

extension Edge {
  private static let presentationFields: [String] = ["presentedViewController", "presentingViewController"]

  fileprivate convenience init(uikitFrom source: Entity, to target: Entity) {
    let (field, declarer, isCollection) =
      switch source.kind {
      case _ where source.presented === target: (Self.presentationFields[0], "UIViewController", false)
      case _ where target.presented === source: (Self.presentationFields[1], "UIViewController", false)
      case .window: ("rootViewController", "UIWindow", false)
      case .stack: ("viewControllers", "UINavigationController", true)
      case .tabs: ("viewControllers", "UITabBarController", true)
      default: ("children", "UIViewController", true)
      }
    let hop = Hop(source.type, field, declaredIn: declarer, isCollection: isCollection)
    self.init(source: source, target: target, strength: .strong, path: [hop])
  }

  var isPresentation: Bool { path[0].isPresentation }
  /// Whether the source keeps the target in a property of its own that is no collection and no closure.
  var isPlainProperty: Bool {
    strength == .strong && path.allSatisfy { !$0.isCollection && !$0.isClosure }
      && path.dropFirst().allSatisfy(\.isInline)
  }

  static func isPresentationField(_ field: String?) -> Bool { presentationFields.contains { $0 == field } }
}

extension Hop {
  var isPresentation: Bool { declaringType == "UIViewController" && Edge.isPresentationField(field) }
}
