import CNavvizHeap
import Testing

@testable import NavvizHeap

/// Apple's layouts, on made-up words and paths.
struct AppleWordTests {
  private static let simulatorMask: UInt = 0x007F_FFFF_FFFF_FFF8
  private static let deviceMask: UInt = 0x0000_000F_FFFF_FFF8
  private let address: UInt = 0x6000_0123_4560

  @Test func onlyAPackedIsaIsMasked() {
    #expect(navviz_apple_class(3 << 56 | 0x1_0000_8000 | 0b101, Self.simulatorMask) == 0x1_0000_8000)
    #expect(navviz_apple_class(0x7F_1_0000_8000, Self.deviceMask) == 0x7F_1_0000_8000)
  }

  @Test func anEnumsTagIsNoTaggedPointerInAnUntypedWord() {
    #expect(navviz_apple_address_in(1 << 63 | address) == address)
    #expect(navviz_apple_reference(1 << 63 | address) == 0 && navviz_apple_reference(address | 1) == 0)
    #expect(navviz_apple_reference(1 << 62 | address) == address)
  }

  @Test(arguments: [(simulatorMask, 56), (deviceMask, 45)]) func theCountIsInTheTopBits(mask: UInt, shift: Int) {
    func counts(_ isa: UInt) -> NavvizCounts { navviz_apple_counts(address, isa, mask) }
    #expect(counts(3 << shift | 0x8001).strong == 3 && counts(3 << shift | 0x8001).is_alive)
    #expect(!counts(0x8001).is_alive)
    // With more in a side table, or in a plain isa, the count is not known.
    for isa: UInt in [3 << shift | 1 << (shift - 1) | 0x8001, 0x8000] {
      #expect(counts(isa).strong == 0 && counts(isa).is_alive)
    }
  }

  @Test func withEscalationATaskRunsWhileItsLockHasAnOwner() {
    #expect(navviz_is_task_running(0x1F03 << 32 | 0x15, true))
    #expect(!navviz_is_task_running(0x815, true) && !navviz_is_task_running(0x3 << 32, true))
    #expect(navviz_is_task_running(0x815, false) && !navviz_is_task_running(0x1F03 << 32 | 0x15, false))
  }

  @Test(arguments: [
    "/usr/lib/swift/libswiftCore.dylib", "/opt/swift/usr/lib/swift/linux/libFoundation.so",
    "/Library/Developer/CoreSimulator/Volumes/iOS_23A/iOS 26.simruntime/Contents/Resources/RuntimeRoot/System/Library/Frameworks/SwiftUI.framework/SwiftUI",
    "/Applications/Xcode.app/Contents/Developer/Platforms/iPhoneSimulator.platform/Developer/Library/Frameworks/XCTest.framework/XCTest",
    "/Users/dev/Library/Developer/XCTestDevices/1/App.app/Frameworks/XCTestCore.framework/XCTestCore",
  ])
  func theSystemIsToldByItsImage(path: String) { #expect(ImagePath.isOfSystem(path)) }

  @Test(arguments: [
    "/Users/dev/Developer/Library/.build/debug/App", "/home/dev/usr/lib/App/.build/debug/App",
    "/Users/dev/Library/Developer/XCTestDevices/1/App.app/App.debug.dylib",
    "/Users/dev/Library/Developer/XCTestDevices/1/App.app/Frameworks/XCTestHelpers.framework/XCTestHelpers",
  ])
  func anAppIsNotTheSystem(path: String) { #expect(!ImagePath.isOfSystem(path)) }
}
