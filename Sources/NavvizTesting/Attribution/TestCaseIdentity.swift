import Testing

/// Tells the cases of one parameterised test apart.
///
/// Swift Testing does not publish a case's arguments, so they are found by reflection. If a later version hides them,
/// the cases of a test without the trait share a timeline.
struct TestCaseIdentity: Hashable {
  private let test: Test.ID
  /// The storage of the case's arguments, since two cases may have arguments that look alike.
  private let arguments: ObjectIdentifier?
  /// Keeps that address from being reused, without keeping the arguments alive.
  private unowned let storage: AnyObject?

  init(_ testCase: Test.Case, in test: Test) {
    let storage =
      testCase.isParameterized ? Self.arguments(in: testCase, depth: 3).flatMap { Self.storage(of: $0) } : nil
    self.test = test.id
    self.storage = storage
    arguments = storage.map(ObjectIdentifier.init)
  }

  static func == (lhs: Self, rhs: Self) -> Bool { lhs.arguments == rhs.arguments && lhs.test == rhs.test }

  func hash(into hasher: inout Hasher) {
    hasher.combine(test)
    hasher.combine(arguments)
  }

  /// A name such as `ShopTests.Profile/goesBack(times:) [3]`, the same in every run.
  static func name(of testCase: Test.Case, in test: Test) -> String {
    let name = "\(test.id.moduleName).\(test.id.nameComponents.joined(separator: "/"))"
    guard testCase.isParameterized, let arguments = arguments(in: testCase, depth: 3) else { return name }
    let values = Mirror(reflecting: arguments).children.compactMap { Mirror(reflecting: $0.value).descendant("value") }
    return "\(name) [\(values.map(ArgumentName.name(of:)).joined(separator: ", "))]"
  }

  private static func arguments(in value: Any, depth: Int) -> (any Collection)? {
    for child in Mirror(reflecting: value).children {
      if child.label == "arguments" { return child.value as? any Collection }
      if depth > 0, let found = arguments(in: child.value, depth: depth - 1) { return found }
    }
    return nil
  }

  private static func storage<Arguments: Collection>(of arguments: Arguments) -> AnyObject? {
    guard Arguments.self == [Arguments.Element].self else { return nil }
    return unsafeBitCast(arguments, to: AnyObject.self)
  }
}
