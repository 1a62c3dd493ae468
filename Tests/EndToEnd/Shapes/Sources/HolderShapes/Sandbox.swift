#if os(Linux)
  import Foundation

  /// Has the kernel refuse some of this process's own system calls from now on, as a container's sandbox does.
  enum Sandbox {
    private struct Instruction {
      var code: UInt16
      var skipIfTrue: UInt8 = 0
      var skipIfFalse: UInt8 = 0
      var value: UInt32
    }

    private struct Program {
      let length: UInt16
      let instructions: UnsafePointer<Instruction>?
    }

    #if arch(x86_64)
      static let processCopy: UInt32 = 311
      static let pipe: UInt32 = 293
    #else
      static let processCopy: UInt32 = 271
      static let pipe: UInt32 = 59
    #endif

    // From linux/filter.h, linux/seccomp.h and linux/prctl.h.
    private static let loadCallNumber: UInt16 = 0x20
    private static let jumpIfEqual: UInt16 = 0x15
    private static let answer: UInt16 = 0x06
    private static let answerWithErrno: UInt32 = 0x0005_0000
    private static let answerAllow: UInt32 = 0x7FFF_0000
    private static let setNoNewPrivileges: Int32 = 38
    private static let setSeccomp: Int32 = 22
    private static let filterMode: UInt = 2

    static func refuse(_ call: UInt32, errno: UInt32) -> Bool {
      // Swift does not import a variadic function.
      guard let symbol: UnsafeMutableRawPointer = dlsym(nil, "prctl") else { return false }
      let prctl = unsafeBitCast(symbol, to: (@convention(c) (Int32, UInt, UInt, UInt, UInt) -> Int32).self)
      let instructions: [Instruction] = [
        Instruction(code: loadCallNumber, value: 0),
        Instruction(code: jumpIfEqual, skipIfFalse: 1, value: call),
        Instruction(code: answer, value: answerWithErrno | errno),
        Instruction(code: answer, value: answerAllow),
      ]
      return instructions.withUnsafeBufferPointer { buffer in
        withUnsafePointer(to: Program(length: UInt16(buffer.count), instructions: buffer.baseAddress)) { program in
          prctl(setNoNewPrivileges, 1, 0, 0, 0) == 0
            && prctl(setSeccomp, filterMode, UInt(bitPattern: program), 0, 0) == 0
        }
      }
    }
  }
#endif
