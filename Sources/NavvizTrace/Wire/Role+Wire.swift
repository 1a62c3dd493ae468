// A file has two members for a role. `kind` is all that version 1 has, and also gives a container's style.
extension Role {
  /// A role that a later version adds is read as one that no rule blames.
  package init(wireName: String?, kind: String) {
    self =
      switch (wireName, kind) {
      case ("coordinator", _), (nil, "object"): .coordinator
      case ("screen", _), (nil, "screen"): .screen
      case ("container", _), (nil, "stack"), (nil, "tabs"): .container(ContainerStyle(rawValue: kind) ?? .custom)
      case ("window", _), (nil, "window"): .window
      case ("root", _), (nil, "testCase"): .root
      default: .dependent
      }
  }

  var wireName: String {
    switch self {
    case .coordinator: "coordinator"
    case .screen: "screen"
    case .container: "container"
    case .window: "window"
    case .root: "root"
    case .dependent: "dependent"
    }
  }

  var wireKind: String {
    switch self {
    case .coordinator, .dependent: "object"
    case .screen: "screen"
    case .container(let style): style.rawValue
    case .window: "window"
    case .root: "testCase"
    }
  }
}
