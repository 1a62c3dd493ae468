import NavvizTrace

extension SourceQuestion {
  /// A question about the property or the global variable that a hop goes through.
  package init(_ kind: Kind, about hop: Hop, from origin: SourceSite? = nil) {
    guard hop.holder == .global else {
      self.init(kind, in: hop.scope ?? hop.declaringType, name: hop.field ?? "", from: origin)
      return
    }
    let names: [Substring] = hop.type.split { $0 == " " || $0 == "." }.dropFirst().map(\.self)
    let type: String = ([hop.scope ?? ""] + names.dropLast().map(String.init)).joined(separator: ".")
    self.init(kind, in: type, name: String(names.last ?? ""), from: origin)
  }

  /// Asks whether a view clears any property of a path, or the subject's own property for its task or timer.
  package static func cleanUps(of path: [Hop], ownProperty: String?, in subject: String) -> [SourceQuestion] {
    path.filter(\.isObjectProperty).map { SourceQuestion(.viewCleanUp, about: $0) }
      + (ownProperty.map { [SourceQuestion(.viewCleanUp, in: subject, name: $0)] } ?? [])
  }
}

extension OutsideReference {
  /// A task's frame keeps a dead pointer after `self?.tick()`, just as it keeps a live one after `guard let self`. Only
  /// the source tells which. Nil for any other holder.
  package var staleTaskQuestion: SourceQuestion? {
    guard !isCertain, kind?.isTask == true, let site = path[0].site else { return nil }
    return SourceQuestion(.weakCapture, in: path[0].scope ?? "", from: site)
  }
}
