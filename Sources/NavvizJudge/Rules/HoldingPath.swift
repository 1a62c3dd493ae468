import NavvizTrace

/// A chain of strong references from one object to another.
package struct HoldingPath {
  /// From the holder onwards.
  package let edges: [ReplayedReference]

  package var hops: [Hop] { edges.flatMap(\.path) }
  var holder: ReplayedObject? { edges.first?.source }
  /// The objects between the two ends.
  var via: [ReplayedObject] { edges.dropFirst().map(\.source) }

  /// The order of paths that does not depend on a run: shortest first, and then by their fields.
  package static func isSimpler(_ first: [Hop], than second: [Hop]) -> Bool {
    guard first.count == second.count else { return first.count < second.count }
    return first.map(\.declaration).lexicographicallyPrecedes(second.map(\.declaration))
  }

  /// The shortest path to `target` from an object for which `isHolder` holds. Ties go to the fields that sort first and
  /// then to the oldest holder, so that the order of a run does not change a fingerprint.
  package static func shortest(
    to target: ReplayedObject, avoiding isAvoided: (ReplayedReference) -> Bool = { _ in false },
    through canPass: (ReplayedObject) -> Bool,
    from isHolder: (ReplayedObject) -> Bool
  ) -> HoldingPath? {
    var open: [(object: ReplayedObject, length: Int, edges: [ReplayedReference])] = [(target, 0, [])]
    var closed: Set<ReplayedObject> = []
    func isBefore(_ left: Int, _ right: Int) -> Bool {
      guard open[left].length == open[right].length else { return open[left].length < open[right].length }
      let keys = [left, right].map { open[$0].edges.flatMap(\.path).map(\.declaration).joined(separator: " ") }
      return (keys[0], open[left].object.index) < (keys[1], open[right].object.index)
    }
    while let best = open.indices.min(by: isBefore) {
      let (object, length, edges) = open.remove(at: best)
      if !edges.isEmpty, isHolder(object) { return HoldingPath(edges: edges) }
      guard edges.isEmpty || canPass(object), closed.insert(object).inserted else { continue }
      for edge in object.strongIncoming where !isAvoided(edge) {
        open.append((edge.source, length + edge.path.count, [edge] + edges))
      }
    }
    return nil
  }
}

extension ReplayedObject {
  /// The strong references to this object, with the references that UIKit holds.
  package var strongIncoming: [ReplayedReference] {
    incoming.filter { $0.strength == .strong }
      + [container, presented].compactMap { $0.map { ReplayedReference(uikitFrom: $0, to: self) } }
  }

  /// The objects that this object keeps alive directly.
  var strongTargets: [ReplayedObject] {
    outgoing.filter { $0.strength == .strong }.map(\.target) + children
      + [presented, isPresented ? container : nil].compactMap(\.self)
  }
}

extension ReplayedReference {
  private static let presentationFields: [String] = ["presentedViewController", "presentingViewController"]

  convenience init(uikitFrom source: ReplayedObject, to target: ReplayedObject) {
    let (field, declarer, isCollection) =
      switch source.role {
      case _ where source.presented === target: (Self.presentationFields[0], "UIViewController", false)
      case _ where target.presented === source: (Self.presentationFields[1], "UIViewController", false)
      case .window: ("rootViewController", "UIWindow", false)
      case .container(.stack): ("viewControllers", "UINavigationController", true)
      case .container(.tabs): ("viewControllers", "UITabBarController", true)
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
  package var isUIKit: Bool {
    ["UINavigationController", "UITabBarController", "UIViewController", "UIWindow"].contains(declaringType)
  }

  var isAppCollection: Bool { isCollection && !isUIKit }
  package var isPresentation: Bool {
    declaringType == "UIViewController" && ReplayedReference.isPresentationField(field)
  }
}
