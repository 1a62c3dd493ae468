/// What a window, a container or a screen holds.
package struct ContainerState: Equatable, Sendable {
  /// The stack from its root, the tabs, the embedded screens, or a window's root.
  package var children: [ObjectID]
  /// The children that are displayed.
  package var visible: [ObjectID]
  /// For tabs, the title of each child.
  package var titles: [String] = []
  package var presented: ObjectID?
  /// Whether the modal is a sheet that can be swiped down.
  package var isSheet: Bool = false
  /// The type of a stack's delegate.
  package var delegate: String?
  /// Whether a stack's back button is hidden or replaced.
  package var hidesBack: Bool = false
  /// Whether a window that was visible has been hidden.
  package var isHidden: Bool = false
  /// Whether a window has been hidden since it was made, as on UIKit until it is shown.
  package var wasNeverShown: Bool = false
  /// Whether a window's scene has been disconnected.
  package var isDisconnected: Bool = false

  package init(children: [ObjectID] = [], visible: [ObjectID] = []) {
    self.children = children
    self.visible = visible
  }

  /// Whether a window that a person could see is no longer there for them.
  package var isClosed: Bool { isHidden || isDisconnected }

  /// For tabs, the position of the displayed one.
  package var selectedTab: Int? { titles.isEmpty ? nil : visible.first.flatMap(children.firstIndex) }
}
