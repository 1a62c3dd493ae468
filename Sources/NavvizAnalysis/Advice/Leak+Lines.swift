import NavvizJudge
import NavvizTrace

// The lines that a leak points at. A line that no address stands for is looked for in the project's source.

extension Leak {
  /// The line to change.
  package var site: SourceSite? { site(of: advice[0]) }

  /// The other lines that are worth a look.
  package var places: [(site: SourceSite, text: String)] {
    var places: [(site: SourceSite?, text: String)] = advice[0].links.map {
      ($0.site, $0.hops[0].holder?.isTask == true ? "the task waits here" : $0.label)
    }
    places.append((openingSite, "its flow was opened here"))
    // The clean-up that an orphan lacks is often a completion of the call that showed its screen.
    if kind == .orphaned { places.append((firstScreenSite, "its first screen was shown here")) }
    var seen: Set<SourceSite?> = [site, nil]
    return places.filter { seen.insert($0.site).inserted }.compactMap { place in place.site.map { ($0, place.text) } }
  }

  /// What the tool should look up for this leak.
  package var sourceQuestions: [SourceQuestion] {
    advice.flatMap(questions(for:)) + (exitSource.isState ? cleanUpQuestions : [])
      + [outside?.staleTaskQuestion].compactMap(\.self)
  }

  /// The modules that it and its paths have to do with.
  package var modules: Set<String> {
    appModules.union(([hold] + otherHolds).flatMap(\.path).compactMap(\.module) + [subjectModule])
  }

  package func site(of advice: Advice) -> SourceSite? {
    // A reference to an object that went too soon is rightly weak. The fault is where nothing was made to keep it.
    guard kind != .releasedEarly else { return openingSite ?? actionSite }
    if advice.suspectHop?.isPresentation == true, let actionSite { return actionSite }
    let ownLine: SourceSite? = advice.suspectLink.flatMap { advice.links[$0].site }
    let lookedUp: SourceSite? = questions(for: advice).lazy.compactMap { source[$0] }.first
    let lastClosure: SourceSite? = advice.links.last { $0.site != nil }?.site
    let closureBehindHolder: SourceSite? = advice.hold.outside == nil ? nil : lastClosure
    return lookedUp ?? ownLine ?? closureBehindHolder ?? openingSite ?? lastClosure ?? actionSite
  }

  /// A holder that the subject's own source hands it to, if the heap did not show its holder for certain.
  var holderInSource: KnownHolder? {
    guard isHolderUnclear else { return nil }
    return KnownHolder.withUnreadableTarget.first { source[callQuestion(for: $0)] != nil }
  }

  private var isHolderUnclear: Bool {
    kind == .retained && outside?.kind?.isTask != true && path.last?.isGuessed != false && path.last?.isClosure != true
  }

  /// The best first.
  private func questions(for advice: Advice) -> [SourceQuestion] {
    guard kind != .releasedEarly else { return [] }
    let hints: [SourceQuestion] = isHolderUnclear ? KnownHolder.withUnreadableTarget.map(callQuestion(for:)) : []
    // A screen is often shown by code that many screens share.
    let ownType: [SourceQuestion] = isCoordinator ? [] : [SourceQuestion(.declaration, in: qualifiedSubject)]
    guard let suspect = advice.suspect, let hop = advice.suspectHop else { return hints + ownType }
    switch suspect.kind {
    case .capture where hop.isMethodReference:
      // A method that is passed as a value has only the first line of the function that passes it.
      return [SourceQuestion(.methodReference, in: capturedType(in: advice) ?? qualifiedSubject, from: hop.site)]
    case .capture, .hierarchy:
      return []
    case .collection:
      let isChild: Bool = isCoordinator && hop.holder == nil && advice.links[suspect.link].range.lowerBound == 0
      let isInBaseClass: Bool = hop.declaringType != hop.type
      let origin: SourceSite? = isChild || isInBaseClass ? openingSite : nil
      return hints + handOvers(toKeeperOf: suspect, in: advice) + [SourceQuestion(.store, about: hop, from: origin)]
        + (origin == nil ? [SourceQuestion(.declaration, about: hop)] : [])
    case .property:
      let inSubclass: [SourceQuestion] =
        hop.declaringType == hop.type
        ? [] : [SourceQuestion(.assignment, in: qualifiedSubject, name: hop.field ?? "", from: openingSite)]
      return hints + inSubclass + [SourceQuestion(.declaration, about: hop)]
    case .holder where advice.links[suspect.link].site != nil:
      // The compiler gives some suspended tasks the line of their next statement.
      return [SourceQuestion(.suspension, in: hop.scope ?? "", from: hop.site)]
    case .holder:
      let calls: [SourceQuestion] =
        suspect.knownHolder?.row.callPattern.map { pattern in
          [capturedType(in: advice), qualifiedSubject, advice.entry?.scope, qualifiedFormerHolder].compactMap {
            $0.map { SourceQuestion(.call, in: $0, name: pattern) }
          }
        } ?? []
      let entry: [SourceQuestion] =
        advice.entry.map { [SourceQuestion(.assignment, about: $0), SourceQuestion(.declaration, about: $0)] } ?? []
      return calls + hints + entry + ownType
    }
  }

  /// A service often stores all its listeners in one method. The line to change is then the subject's call of it.
  private func handOvers(toKeeperOf suspect: Suspect, in advice: Advice) -> [SourceQuestion] {
    let position: Int = advice.links[suspect.link].range.lowerBound
    let keeper: String = advice.hold.path[position].type.withoutGenerics
    var receivers: [String] = []
    if let start = advice.hold.path.first, start.holder == .global, let name = start.type.split(separator: " ").last {
      receivers.append(name.split(separator: ".").joined(separator: #"\."#))
    }
    if position > 0, let property = advice.hold.path[position - 1].field {
      receivers += [property, keeper.prefix(1).lowercased() + keeper.dropFirst()].filter { name in
        name.allSatisfy { $0.isLetter || $0.isNumber || $0 == "_" }
      }
    }
    return receivers.map {
      SourceQuestion(
        .call, in: qualifiedSubject, name: #"\b\#($0)[?!]?\.(?!remove|unregister|unsubscribe)\w+\(.*\bself\s*[,)]"#)
    }
  }

  /// The team's type that the suspect holds, unless that is the subject.
  private func capturedType(in advice: Advice) -> String? {
    advice.links.dropFirst((advice.suspect?.link ?? 0) + 1).first { !$0.isForeign }?.hops[0].scope
  }

  private func callQuestion(for holder: KnownHolder) -> SourceQuestion {
    SourceQuestion(.call, in: qualifiedSubject, name: holder.row.callPattern ?? "")
  }

  private var cleanUpQuestions: [SourceQuestion] {
    SourceQuestion.cleanUps(of: path, ownProperty: outside?.property, in: qualifiedSubject)
  }
}
