import Foundation
import NavvizHeap
import NavvizTrace

/// A call in a function of the app or of its tests.
final class AppCall {
  let address: CodeAddress
  /// The same in this process.
  let instruction: UInt
  fileprivate let symbol: String
  let isClosure: Bool
  /// Whether it is a method in an extension of a protocol, or of a class from another module.
  let isInExtension: Bool
  /// The class of coordinator that the function is a member of.
  fileprivate var coordinatorClass: CoordinatorClass?
  /// How many classes have been compared with the symbol.
  fileprivate var checkedClassCount: Int = 0

  /// Whether the function sets up an object, as against allocating one and calling such a function.
  let isDesignatedInitializer: Bool
  let isInitializer: Bool
  /// Whether it is a property's setter, or what `@Observable` calls from one.
  let isAccessor: Bool
  /// Whether it is the app's `main`, which is beneath everything that UIKit does.
  let isEntryPoint: Bool

  /// Whether it is an initializer that can return nil or throw.
  let mayFail: Bool
  let isAsync: Bool
  /// The class of `self`, as `CallerSurvey` last saw it.
  var receiverClass: AnyClass?
  var isKnownForNoCoordinator: Bool = false

  fileprivate init(location: CodeLocation, symbol: String, name: String) {
    address = CodeAddress(location)
    instruction = location.address
    self.symbol = symbol
    isClosure = name.hasPrefix("closure #") || name.hasPrefix("implicit closure #")
    isEntryPoint = strstr(symbol, "$main") != nil
    isInExtension = name.hasPrefix("(extension in ")
    isDesignatedInitializer = symbol.hasSuffix("fc")
    isInitializer = isDesignatedInitializer || symbol.hasSuffix("fC")
    mayFail = isInitializer && (strstr(name, " throws") != nil || strstr(name, "-> Swift.Optional<") != nil)
    isAsync = isInitializer && strstr(name, ") async") != nil
    let accessorMarks: [String] = [".setter : ", ".modify : ", ".withMutation<", "key path "]
    isAccessor = accessorMarks.contains { (mark: String) in strstr(name, mark) != nil }
  }

  func isMember(of type: AnyClass) -> Bool {
    CodeLocation.symbolPrefix(ofMembersOf: type).map(symbol.hasPrefix) ?? false
  }

  /// Whether it is in the same function as another call, or in a closure of that function.
  func isInFunction(of other: AppCall) -> Bool { symbol.hasPrefix(other.symbol) }
}

/// A call in the app, and the address of `self` if its function is a method.
struct AppFrame {
  let call: AppCall
  let receiver: UInt
}

/// A class that a tracked coordinator is an instance of.
final class CoordinatorClass {
  let isOptimised: Bool
  fileprivate let symbolPrefix: String

  fileprivate init(symbolPrefix: String, isOptimised: Bool) {
    self.isOptimised = isOptimised
    self.symbolPrefix = symbolPrefix
  }
}

/// Tells the app's frames of a call stack from the others, by their symbols. Each call is looked up once.
final class FunctionTable {
  private enum Code {
    case app(AppCall)
    case uikit
    /// navviz, a system library, or a thunk that the compiler wrote.
    case other
  }

  /// The endings of the symbols of forwarders, witnesses and other thunks, which have no line in the source.
  private static let thunkSuffixes: [String] = ["TA", "Ta", "TR", "Tr", "TW", "To", "TO", "Tj", "TD", "TV", "Tm"]

  /// False if the unwinder has failed its self-test.
  var readsCallStacks: Bool = true
  private let isOptimised: (AnyClass) -> Bool
  private var code: [UInt: Code] = [:]
  private var classes: [CoordinatorClass] = []
  private var lineages: [ObjectIdentifier: [CoordinatorClass]] = [:]

  init(isOptimised: @escaping (AnyClass) -> Bool) {
    self.isOptimised = isOptimised
  }

  /// The app's frames, innermost first. They end where UIKit called the app: what made UIKit do that is not the cause
  /// of what the app did in its callback.
  func appFrames(of stack: CallStack) -> [AppFrame] {
    var frames: [AppFrame] = []
    var isInCallback = false
    var index = 0
    while index < stack.count, readsCallStacks {
      switch code(at: stack.instruction(at: index)) {
      case .app(let call):
        frames.append(AppFrame(call: call, receiver: stack.receiver(at: index)))
        // UIKit calls an initializer on behalf of whoever asked for the controller, as with a storyboard.
        if !call.isInitializer { isInCallback = true }
      case .uikit: if isInCallback { return frames }
      case .other: break
      }
      index += 1
    }
    return frames
  }

  /// Whether this thread is inside an initializer of a class, however many callbacks lie between.
  func isInitializing(_ type: AnyClass) -> Bool {
    guard readsCallStacks else { return true }
    let stack = CallStack()
    return (0..<stack.count).contains { index in
      guard case .app(let call) = code(at: stack.instruction(at: index)) else { return false }
      return call.isInitializer && call.isMember(of: type)
    }
  }

  /// A coordinator's class and its superclasses. Empty if the app has no symbols.
  func lineage(of coordinator: AnyObject) -> [CoordinatorClass] {
    let type: AnyClass = type(of: coordinator)
    if let known = lineages[ObjectIdentifier(type)] { return known }
    let lineage = sequence(first: type, next: _getSuperclass).compactMap { member -> CoordinatorClass? in
      // An app's extension of `UIViewController` or `NSObject` is no coordinator's code.
      guard !HeapReader.isSystemClass(member), let prefix = CodeLocation.symbolPrefix(ofMembersOf: member) else {
        return nil
      }
      if let known = classes.first(where: { $0.symbolPrefix == prefix }) { return known }
      classes.append(CoordinatorClass(symbolPrefix: prefix, isOptimised: isOptimised(member)))
      return classes.last
    }
    lineages[ObjectIdentifier(type)] = lineage
    return lineage
  }

  /// The class of coordinator that a call is in. A nested class's symbols start with the symbol of the class around it.
  func coordinatorClass(of call: AppCall) -> CoordinatorClass? {
    while call.checkedClassCount < classes.count {
      let candidate = classes[call.checkedClassCount]
      let isInnermost = candidate.symbolPrefix.utf8.count > call.coordinatorClass?.symbolPrefix.utf8.count ?? 0
      if isInnermost, call.symbol.hasPrefix(candidate.symbolPrefix) { call.coordinatorClass = candidate }
      call.checkedClassCount += 1
    }
    return call.coordinatorClass
  }

  /// Whether an instruction is in the source of the app or of its tests. This can be asked on any thread.
  static func isAppCode(at instruction: UInt) -> Bool {
    if case .app = CodeLocation(instruction).map(classify) { true } else { false }
  }

  private func code(at instruction: UInt) -> Code {
    if let known = code[instruction] { return known }
    let found = CodeLocation(instruction).map(Self.classify) ?? .other
    code[instruction] = found
    return found
  }

  private static func classify(_ location: CodeLocation) -> Code {
    if location.isInSystemLibrary { return location.image.contains("UIKit") ? .uikit : .other }
    guard let symbol = location.symbol, symbol.hasPrefix("$s"), !thunkSuffixes.contains(where: symbol.hasSuffix),
      let name = CodeLocation.demangle(symbol), let module = module(ofSymbol: symbol, name: name)
    else { return .other }
    if module == "HeadlessUIKit" { return .uikit }
    guard Author(ofModule: module, at: location.address) == .app else { return .other }
    return .app(AppCall(location: location, symbol: symbol, name: name))
  }

  /// The module whose source has a function. Nil for the standard library, parts of which are compiled into the app.
  private static func module(ofSymbol symbol: String, name: String) -> String? {
    if let marker = name.range(of: "(extension in ", options: .literal) {
      let module = String(name[marker.upperBound...].prefix { $0 != ")" })
      return module == "Swift" ? nil : module
    }
    let digits = symbol.utf8.dropFirst(2).prefix { $0 >= UInt8(ascii: "0") && $0 <= UInt8(ascii: "9") }
    return String(digits).flatMap { Int($0) }.flatMap { String(symbol.utf8.dropFirst(2 + digits.count).prefix($0)) }
  }
}
