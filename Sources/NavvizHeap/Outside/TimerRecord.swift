/// The memory of a `Timer` that is written in Swift, as Foundation's is on Linux.
struct TimerRecord {
  // A `CFRuntimeBase` has its flags after a Swift object's header, and one of them says that a timer is valid.
  private static let flagsOffset: UInt = 16
  private static let isValidFlag: UInt = 1 << 3

  let address: UInt
  /// The stored properties of its class. An Objective-C timer has none.
  let fields: [StoredField]

  /// Only a timer that is written in Swift can be invalid and still hold its block.
  var isInvalid: Bool {
    guard let field: StoredField = fields.first(where: { $0.hop.field == "timerStorage" }),
      let storage: UInt = Memory.checkedWord(address + UInt(field.offset)),
      let flags: UInt = Memory.checkedWord(storage &+ Self.flagsOffset)
    else { return false }
    return flags & Self.isValidFlag == 0
  }
}
