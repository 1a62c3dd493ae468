import Foundation

/// Tells the libraries of the system and of the toolchain from an app's, by where they are.
enum ImagePath {
  private static let systemRoots: [String] = ["/usr/lib/", "/usr/lib64/", "/lib/", "/lib64/", "/System/"]
  /// A simulator, Xcode and a toolchain can be anywhere.
  private static let systemFolders: [String] = [
    ".simruntime/", "/RuntimeRoot/", ".platform/Developer/", ".xctoolchain/", "/lib/swift/",
  ]
  /// Xcode copies its test frameworks into the host app.
  private static let testFrameworks: [String] = [
    "/Frameworks/XCTest.", "/Frameworks/XCTestCore.", "/Frameworks/XCTestSupport.",
    "/Frameworks/XCTAutomationSupport.", "/Frameworks/XCUIAutomation.", "/Frameworks/XCUnit.",
    "/Frameworks/libXCTest", "/Frameworks/Testing.framework/", "/Frameworks/_Testing_Foundation.",
  ]

  static func isOfSystem(_ path: String) -> Bool {
    systemRoots.contains(where: path.hasPrefix) || (systemFolders + testFrameworks).contains { strstr(path, $0) != nil }
  }
}
