import CNavvizHeap

/// What a class is called.
final class ClassNames {
  let address: UInt
  let plain: String
  let qualified: String
  let module: String
  let isInApp: Bool

  init(_ type: Metadata) {
    address = type.address
    plain = type.name
    qualified = type.qualifiedName
    module = type.module
    isInApp = type.author == .app
  }
}

extension LayoutTable {
  /// The Swift class of the object at an address, which may be anything.
  func classOfObject(at address: UInt) -> Metadata? {
    guard let header: UInt = Memory.checkedWord(address) else { return nil }
    let type: Metadata? = checkedType(navviz_declared_class(navviz_mask_isa(header)))
    return type?.kind == .class ? type : nil
  }

  /// Whether a class is a part of the recorder or of a search, or is the storage of a collection of such parts.
  func isRecordingClass(_ type: Metadata) -> Bool {
    if let known = recordingClasses[type] { return known }
    let words: [Substring] = type.isInStandardLibrary ? type.qualifiedName.split { !$0.isLetter } : [type.module[...]]
    let isRecording: Bool = words.contains { Author.isRecorder(module: String($0)) }
    recordingClasses[type] = isRecording
    return isRecording
  }

  /// Nil for a class of the standard library, such as an array's storage.
  func names(ofClass type: Metadata) -> ClassNames? {
    if let known = classNames[type] { return known }
    let names: ClassNames? = type.isInStandardLibrary ? nil : ClassNames(type)
    classNames[type] = .some(names)
    return names
  }
}
