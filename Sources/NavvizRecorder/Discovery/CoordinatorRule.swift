import Foundation
import NavvizHeap
import PortableUIKit

/// Tells from a class's declaration whether it is a coordinator.
struct CoordinatorRule {
  /// Why a class counts.
  struct Verdict {
    let reason: String
    /// Whether only its name speaks for it, so that an instance counts only once it has shown a screen or opened a
    /// flow.
    var needsDeed: Bool = false
  }

  private static let controllerNames: [String] = [
    "Coordinator", "CoordinatorType", "CoordinatorProtocol", "CoordinatorImpl", "FlowController",
  ]
  /// A screen that only has a coordinator often conforms to one of these too.
  private static let names: [String] = controllerNames + ["Coordinating", "Coordinatable", "Flow"]
  private static let testDoubleWords: [String] = ["Mock", "Spy", "Stub", "Fake", "Dummy"]
  /// Parts of the names of properties and types, in lower case.
  private static let navigationWords: [String] = [
    "viewcontroll", "navigationcontroller", "tabbarcontroller", "window", "router", "routing", "navigator",
  ]
  /// A list of these is no list of children, though its owner conforms too.
  private static let roleWords: [String] = ["Presentable", "Delegate", "Observer", "Listener", "Controllable"]

  /// A team's corrections. A later pattern wins, and a pattern that starts with `!` excludes.
  var patterns: [String]
  private lazy var conformances = Conformances()

  init(patterns: [String]) {
    self.patterns = patterns
  }

  mutating func verdict(on type: AnyClass) -> Verdict? {
    let whole: [Declaration] = Declaration.lineage(ofClassAt: UInt(bitPattern: ObjectIdentifier(type)))
    let lineage: [Declaration] = whole.filter(\.isInApp)
    // navviz's own base classes state themselves.
    guard let own = lineage.first,
      !whole.contains(where: { $0.module == "NavvizRouting" && $0.name.hasPrefix("Coordinator") })
    else { return nil }
    let protocols: [Declaration] = lineage.flatMap(conformances.protocols).filter(\.isInApp).sorted {
      $0.name < $1.name
    }
    if let pattern = patterns.last(where: { Self.pattern($0, matchesAnyOf: lineage + protocols) }) {
      return pattern.hasPrefix("!") ? nil : Verdict(reason: "the pattern \(pattern)")
    }
    let isController: Bool = type is UIViewController.Type
    guard isController || !(type is UIResponder.Type), !isPartOfRepresentable(own) else { return nil }

    let endings: [String] = isController ? Self.controllerNames : Self.names
    let named: Declaration? = (lineage + protocols).first { endings.contains(where: $0.name.hasSuffix) }
    let nameReason: String? = named.map { $0 == own ? "its name" : "the name of \($0.name)" }
    // A screen may well have a list of screens.
    let kinds: [Declaration] =
      (isController ? [] : lineage) + protocols.filter { !Self.roleWords.contains(where: $0.name.contains) }
    let shapeReason: String? = self.shapeReason(of: lineage, kinds: kinds)
    guard let reason = nameReason ?? shapeReason else { return nil }
    let properties: [Declaration.Property] = lineage.flatMap(\.properties)
    let canNavigate: Bool =
      isController || shapeReason != nil || properties.contains { Self.isNavigation($0) || Self.isFlow($0) }
    return Verdict(reason: reason, needsDeed: !canNavigate || Self.testDoubleWords.contains(where: own.name.contains))
  }

  /// A class has the shape if it, or another of its kind, keeps a list of that kind beside something to navigate with.
  private mutating func shapeReason(of lineage: [Declaration], kinds: [Declaration]) -> String? {
    func isParent(_ properties: [Declaration.Property], of kind: Declaration) -> Bool {
      properties.contains { $0.isCollection && $0.mentions.contains(kind) }
        && properties.contains(where: Self.isNavigation)
    }
    let properties: [Declaration.Property] = lineage.flatMap(\.properties)
    if let kind = kinds.first(where: { isParent(properties, of: $0) }) { return "its list of \(kind.name)" }
    for kind in kinds where kind.isProtocol {
      let parents: [Declaration] = conformances.types(conformingTo: kind).filter { isParent($0.properties, of: kind) }
      if let parent = parents.map(\.name).min() { return "\(parent)'s list of \(kind.name)" }
    }
    return nil
  }

  /// SwiftUI calls the delegate of a wrapped view its coordinator.
  private mutating func isPartOfRepresentable(_ type: Declaration) -> Bool {
    type.outerType.map(conformances.protocols)?.contains {
      $0.name.hasSuffix("Representable") && $0.name != "RawRepresentable"
    } ?? false
  }

  private static func isNavigation(_ property: Declaration.Property) -> Bool {
    (property.typeNames + [property.name]).contains { navigationWords.contains(where: $0.lowercased().contains) }
  }

  private static func isFlow(_ property: Declaration.Property) -> Bool {
    property.mentions.contains { mention in
      controllerNames.contains(where: mention.name.hasSuffix) || mention.name == "Flow"
    }
  }

  private static func pattern(_ pattern: String, matchesAnyOf declarations: [Declaration]) -> Bool {
    let glob = String(pattern.drop { $0 == "!" })
    let names: [String] = declarations.map(\.name) + declarations.map { "\($0.module).\($0.name)" }
    return names.contains { fnmatch(glob, $0, 0) == 0 }
  }
}
