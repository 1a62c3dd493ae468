import CNavvizHeap
import Foundation

/// Names the instance variables of Objective-C classes, and tells which of them own their values.
///
/// The runtime's functions are found by name, so that this compiles on every platform and a test can stand in for them.
final class ObjectiveCClasses {
  /// A class that is written in Objective-C.
  struct Class {
    let name: String
    /// The framework that it is in.
    let module: String
    let isOfSystem: Bool
  }

  /// What a word of an instance is.
  enum Word: Equatable {
    /// A variable that owns its value, or whose class does not say.
    case field(FieldHop)
    /// A weak or unretained variable, which holds the plain address all the same.
    case notOwning
    case unknown
  }

  private typealias CopyClasses = @convention(c) (UnsafeMutablePointer<UInt32>) -> UnsafeMutablePointer<UInt>?
  private typealias CopyVariables = @convention(c) (UInt, UnsafeMutablePointer<UInt32>) -> UnsafeMutablePointer<UInt>?
  private typealias GetName = @convention(c) (UInt) -> UnsafePointer<CChar>?
  private typealias GetWord = @convention(c) (UInt) -> UInt
  private typealias GetOwnership = @convention(c) (UInt, UInt) -> Int32

  /// `objc_ivar_memoryWeak` and `objc_ivar_memoryUnretained`.
  private static let (weak, unretained): (Int32, Int32) = (2, 3)

  private let copyClasses: CopyClasses
  private let copyVariables: CopyVariables
  private let className: GetName
  private let superclass: GetWord
  private let variableName: GetName
  private let typeEncoding: GetName
  private let variableOffset: GetWord
  private let ownership: GetOwnership
  private var registered: Set<UInt> = []
  private var words: [UInt: [Int: Word]] = [:]

  /// Nil if the runtime lacks one of the functions.
  init?(lookUp: (String) -> UnsafeMutableRawPointer? = { dlsym(dlopen(nil, RTLD_LAZY), $0) }) {
    func function<Function>(_ name: String) -> Function? { lookUp(name).map { unsafeBitCast($0, to: Function.self) } }
    guard let copyClasses: CopyClasses = function("objc_copyRealizedClassList"),
      let copyVariables: CopyVariables = function("class_copyIvarList"),
      let className: GetName = function("class_getName"), let superclass: GetWord = function("class_getSuperclass"),
      let variableName: GetName = function("ivar_getName"), let variableOffset: GetWord = function("ivar_getOffset"),
      let typeEncoding: GetName = function("ivar_getTypeEncoding"),
      let ownership: GetOwnership = function("_class_getIvarMemoryManagement")
    else { return nil }
    self.copyClasses = copyClasses
    self.copyVariables = copyVariables
    self.className = className
    self.superclass = superclass
    self.variableName = variableName
    self.variableOffset = variableOffset
    self.typeEncoding = typeEncoding
    self.ownership = ownership
  }

  /// Lists the classes that may have instances by now. The runtime crashes when it is asked about any other address.
  func update() { registered = Set(Self.list(copyClasses)) }

  /// Nil if the address is no class.
  func `class`(at address: UInt) -> Class? {
    guard registered.contains(address) else { return nil }
    let image: CodeLocation? = CodeLocation(address)
    let file: Substring = image?.image.split(separator: "/").last ?? "__C"
    return Class(
      name: className(address).map { String(cString: $0) } ?? "",
      module: file == "UIKitCore" ? "UIKit" : String(file.prefix { $0 != "." }),
      isOfSystem: image?.isInSystemLibrary == true)
  }

  func word(at offset: Int, inInstanceOf address: UInt) -> Word {
    guard let instanceClass: Class = self.class(at: address) else { return .unknown }
    if words[address] == nil {
      let lineage = sequence(first: address) { $0 == 0 ? nil : self.superclass($0) }
      let all: [(Int, Word)] = lineage.flatMap { words(declaredBy: $0, in: instanceClass) }
      words[address] = Dictionary(all) { first, _ in first }
    }
    return words[address]?[offset] ?? .unknown
  }

  private func words(declaredBy address: UInt, in instanceClass: Class) -> [(Int, Word)] {
    guard let declarer: Class = self.class(at: address) else { return [] }
    return Self.list { copyVariables(address, $0) }.compactMap { variable in
      guard let name: String = variableName(variable).map({ String(cString: $0) }) else { return nil }
      let offset = Int(bitPattern: variableOffset(variable))
      guard mayOwnValue(variable, of: address) else { return (offset, .notOwning) }
      let hop = FieldHop(
        type: instanceClass.name, declaringType: declarer.name, field: LayoutTable.sourceName(ofField: name),
        module: declarer.module, isOfSystem: declarer.isOfSystem,
        qualifiedDeclaringType: "\(declarer.module).\(declarer.name)", isGuessed: true)
      return (offset, .field(hop))
    }
  }

  /// The runtime calls every variable unretained that is no Objective-C object: a Swift property, or a C pointer.
  private func mayOwnValue(_ variable: UInt, of address: UInt) -> Bool {
    let kind: Int32 = ownership(address, variable)
    let isObject: Bool = typeEncoding(variable)?.pointee == CChar(UInt8(ascii: "@"))
    return kind != Self.weak && !(kind == Self.unretained && isObject)
  }

  private static func list(_ copy: (UnsafeMutablePointer<UInt32>) -> UnsafeMutablePointer<UInt>?) -> [UInt] {
    var count: UInt32 = 0
    guard let items = copy(&count) else { return [] }
    defer { free(items) }
    return Array(UnsafeBufferPointer(start: items, count: Int(count)))
  }
}

extension HeapReader {
  /// Whether the Objective-C runtime gives a property of one of its classes that property's name.
  package func namesObjectiveCField(_ name: String, declaredBy type: AnyClass) -> Bool {
    guard let classes = table.objectiveC, let offset = Metadata(type).offset(ofField: name) else { return false }
    classes.update()
    guard case .field(let hop) = classes.word(at: offset, inInstanceOf: Metadata(type).address) else { return false }
    return hop.field == name
  }
}
