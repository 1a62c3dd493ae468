/// Whose code a type or a function is. Nothing in a process tells an app's own modules from the packages that it uses.
package enum Author: Sendable {
  case app
  /// The operating system or the toolchain.
  case system
  /// A part of navviz that keeps the addresses of an app's objects without holding them.
  case recorder
  /// A part of navviz whose objects hold one another as an app's do.
  case navvizLibrary

  /// The compiler copies generic and inlinable code of these modules into the app's own image.
  private static let inlinedModules: Set<String> = [
    "Swift", "_Concurrency", "Synchronization", "Observation", "Dispatch", "Foundation", "FoundationEssentials",
    "Combine", "SwiftUI", "UIKit", "XCTest", "Testing", "__C",
  ]
  private static let recorderModules: Set<String> = [
    "NavvizHeap", "NavvizRecorder", "NavvizTesting", "NavvizTrace", "NavvizJudge", "NavvizAnalysis",
  ]
  private static let libraryModules: Set<String> = [
    "NavvizHooks", "NavvizRouting", "NavvizSelfTest", "HeadlessUIKit", "PortableUIKit",
  ]

  /// - Parameter address: A function, or a type's descriptor.
  package init(ofModule module: String, at address: UInt) {
    if Self.isRecorder(module: module) {
      self = .recorder
    } else if Self.libraryModules.contains(module) {
      self = .navvizLibrary
    } else {
      self = Self.inlinedModules.contains(module) || CodeLocation(address)?.isInSystemLibrary == true ? .system : .app
    }
  }

  static func isRecorder(module: String) -> Bool { recorderModules.contains(module) }
}
