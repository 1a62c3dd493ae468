extension Navviz {
  /// A property in which a router keeps screens.
  ///
  /// Each closure is given the router, and must capture no object. An `owner` closure names the coordinator or view
  /// model of a screen whose value does not hold it, and returns nil for a screen that is the router's own.
  public struct Place<Router: AnyObject> {
    var description: PlaceDescription

    private init<Storage>(
      _ kind: PlaceDescription.Kind, _ keyPath: KeyPath<Router, Storage>, of valueType: Any.Type,
      read: @escaping (Storage) -> PlaceDescription.Contents
    ) {
      description = PlaceDescription(
        kind: kind, keyPath: keyPath, valueType: valueType, read: { read(Self.router($0)[keyPath: keyPath]) })
    }

    private static func router(_ object: AnyObject) -> Router { unsafeDowncast(object, to: Router.self) }
  }
}

// MARK: Stacks

extension Navviz.Place {
  /// The screens above a stack's root. `onPop` is what the view does after a screen has left.
  public static func stack<Path: RangeReplaceableCollection>(
    _ path: ReferenceWritableKeyPath<Router, Path>, owner: ((Router, Path.Element) -> AnyObject?)? = nil,
    onPop: ((Router) -> Void)? = nil
  ) -> Self {
    list(.stack, path).owned(by: owner).cleanedUp(by: onPop)
  }

  /// A stack whose elements cannot be read, such as a `NavigationPath`. `owner` is given a position, from zero.
  public static func stack<Path: NavvizPath>(
    _ path: ReferenceWritableKeyPath<Router, Path>, owner: ((Router, Int) -> AnyObject?)? = nil,
    onPop: ((Router) -> Void)? = nil
  ) -> Self {
    Self(.stack, path, of: Path.self) { .count($0.count, whole: $0) }
      .writing(path) { $0.removeLast($1) }.owned(by: owner).cleanedUp(by: onPop)
  }

  /// A stack in any other collection, or in a read-only one. `pop` removes some screens, as the view's binding would.
  @_disfavoredOverload
  public static func stack<Path: Collection>(
    _ path: KeyPath<Router, Path>, owner: ((Router, Path.Element) -> AnyObject?)? = nil,
    pop: ((Router, _ count: Int) -> Void)? = nil
  ) -> Self {
    var place = Self(.stack, path, of: Path.Element.self) { .values(Array($0)) }.owned(by: owner)
    guard let pop else { return place }
    place.description.removeLast = { pop(router($0), $1) }
    place.description.appClosures.append(pop)
    return place
  }
}

// MARK: Modals

extension Navviz.Place {
  /// A sheet that is up while a property is not nil. `onDismiss` is what the view does after it has gone.
  public static func sheet<Value>(
    _ item: ReferenceWritableKeyPath<Router, Value?>, owner: ((Router, Value) -> AnyObject?)? = nil,
    onDismiss: ((Router) -> Void)? = nil
  ) -> Self {
    optional(.sheet, item).owned(by: owner).cleanedUp(by: onDismiss)
  }

  /// A sheet that is up while a property is true.
  public static func sheet(
    _ isPresented: ReferenceWritableKeyPath<Router, Bool>, owner: ((Router) -> AnyObject?)? = nil,
    onDismiss: ((Router) -> Void)? = nil
  ) -> Self {
    flag(.sheet, isPresented, owner: owner).cleanedUp(by: onDismiss)
  }

  /// Sheets that are up one above the other, as a mock router lists them.
  public static func sheets<List: RangeReplaceableCollection>(_ items: ReferenceWritableKeyPath<Router, List>) -> Self {
    list(.sheet, items)
  }

  /// A full-screen cover that is up while a property is not nil. Only the app can close it.
  public static func cover<Value>(
    _ item: ReferenceWritableKeyPath<Router, Value?>, owner: ((Router, Value) -> AnyObject?)? = nil,
    onDismiss: ((Router) -> Void)? = nil
  ) -> Self {
    optional(.cover, item).owned(by: owner).cleanedUp(by: onDismiss)
  }

  /// A full-screen cover that is up while a property is true.
  public static func cover(
    _ isPresented: ReferenceWritableKeyPath<Router, Bool>, owner: ((Router) -> AnyObject?)? = nil,
    onDismiss: ((Router) -> Void)? = nil
  ) -> Self {
    flag(.cover, isPresented, owner: owner).cleanedUp(by: onDismiss)
  }
}

// MARK: Roots and tabs

extension Navviz.Place {
  /// The value that decides the router's first screen, such as whether someone has signed in.
  public static func root<Value>(_ root: KeyPath<Router, Value>, owner: ((Router, Value) -> AnyObject?)? = nil) -> Self
  {
    Self(.root, root, of: Value.self) { .values([$0]) }.owned(by: owner)
  }

  /// The selected one of some tabs. `owner` returns the router or coordinator of each.
  public static func tabs<Tab: CaseIterable & Equatable>(
    _ selection: ReferenceWritableKeyPath<Router, Tab>, owner: ((Router, Tab) -> AnyObject?)? = nil
  ) -> Self {
    var place = Self(.tabs, selection, of: Tab.self) { selected in
      let tabs: [Tab] = Array(Tab.allCases)
      return .tabs(tabs, selected: tabs.firstIndex(of: selected))
    }
    place.description.selectTab = { router($0)[keyPath: selection] = Array(Tab.allCases)[$1] }
    return place.owned(by: owner)
  }
}

// MARK: Modifiers

extension Navviz.Place {
  /// Puts a stack inside one of the same router's tabs.
  public func inTab<Tab: Equatable>(_ tab: Tab) -> Self {
    var place: Self = self
    place.description.isOwnTab = { $0 as? Tab == tab }
    return place
  }

  /// Says when the view hides the back button, or keeps the sheet from being swiped down.
  public func locked(when isLocked: @escaping (Router) -> Bool = { _ in true }) -> Self {
    var place: Self = self
    place.description.isLocked = { isLocked(Self.router($0)) }
    place.description.appClosures.append(isLocked)
    return place
  }

  /// Names where a mock router saves the closures that the real one calls when a screen leaves.
  ///
  /// The property is an optional `() -> Void`, or an array of such closures, or a dictionary of them by screen.
  public func completions<Storage>(_ saved: ReferenceWritableKeyPath<Router, Storage>) -> Self {
    var place: Self = self
    place.description.completions = SavedCompletions(saved)
    return place
  }
}

// MARK: Building a description

extension Navviz.Place {
  private static func list<List: RangeReplaceableCollection>(
    _ kind: PlaceDescription.Kind, _ keyPath: ReferenceWritableKeyPath<Router, List>
  ) -> Self {
    Self(kind, keyPath, of: List.Element.self) { .values(Array($0)) }.writing(keyPath) { list, count in
      list.removeSubrange(list.index(list.startIndex, offsetBy: max(0, list.count - count))...)
    }
  }

  private static func optional<Value>(
    _ kind: PlaceDescription.Kind, _ keyPath: ReferenceWritableKeyPath<Router, Value?>
  )
    -> Self
  {
    Self(kind, keyPath, of: Value.self) { .values($0.map { [$0] } ?? []) }.writing(keyPath) { item, _ in item = nil }
  }

  private static func flag(
    _ kind: PlaceDescription.Kind, _ keyPath: ReferenceWritableKeyPath<Router, Bool>, owner: ((Router) -> AnyObject?)?
  ) -> Self {
    let place = Self(kind, keyPath, of: Bool.self) { .count($0 ? 1 : 0, whole: $0) }
    return place.writing(keyPath) { flag, _ in flag = false }
      .owned(by: owner.map { owner in { (router: Router, _: Int) in owner(router) } })
  }

  /// Changes a copy and assigns it, as a SwiftUI binding does. So `didSet` runs once, and none of the app's methods.
  private func writing<Storage>(
    _ keyPath: ReferenceWritableKeyPath<Router, Storage>, removeLast: @escaping (inout Storage, Int) -> Void
  ) -> Self {
    var place: Self = self
    place.description.removeLast = { object, count in
      var storage: Storage = Self.router(object)[keyPath: keyPath]
      removeLast(&storage, count)
      Self.router(object)[keyPath: keyPath] = storage
    }
    return place
  }

  private func owned<Value>(by owner: ((Router, Value) -> AnyObject?)?) -> Self {
    guard let owner else { return self }
    var place: Self = self
    place.description.owner = { object, value in (value as? Value).flatMap { owner(Self.router(object), $0) } }
    place.description.appClosures.append(owner)
    return place
  }

  private func cleanedUp(by cleanUp: ((Router) -> Void)?) -> Self {
    guard let cleanUp else { return self }
    var place: Self = self
    place.description.cleanUp = { cleanUp(Self.router($0)) }
    place.description.appClosures.append(cleanUp)
    return place
  }
}
