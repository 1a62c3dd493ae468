import NavvizTrace

/// The ways in which a container gets its owner, in the order in which they are tried.
enum ContainerOwnerRule: CaseIterable {
  /// The app showed a coordinator that stands for the container.
  case stated
  /// The coordinator keeps the container in a property, and its method made it.
  case madeAndHeld
  /// Its method made a page or a split view, which unlike a stack is not handed from flow to flow.
  case made
  /// Of the coordinators that keep the container in a property, the oldest. The others were handed it.
  case oldestHolder

  static func owner(of container: ReplayedObject) -> ReplayedObject? {
    allCases.lazy.compactMap { $0.owner(of: container) }.first
  }

  private func owner(of container: ReplayedObject) -> ReplayedObject? {
    var holders: [ReplayedObject] {
      container.incoming.filter { $0.isPlainProperty && $0.source.isCoordinator }.map(\.source)
    }
    return switch self {
    case .stated: container.statedOwner.flatMap { $0.isAlive && $0.isCoordinator ? $0 : nil }
    case .madeAndHeld: container.involvements[.madeBy]?.first(where: holders.contains)
    case .made: container.showsOneFlow ? container.involvements[.madeBy]?.last(where: \.isAlive) : nil
    case .oldestHolder: holders.min { $0.index < $1.index }
    }
  }
}

extension ReplayedObject {
  /// Whether it is a container that a flow shows as it would a screen.
  var showsOneFlow: Bool { role == .container(.page) || role == .container(.split) }
}
