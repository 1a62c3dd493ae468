import Foundation

enum Browser {
  #if os(macOS)
    private static let system: String = "open"
  #else
    private static let system: String = "xdg-open"
  #endif

  /// The program that opens a page.
  static var program: String {
    ProcessInfo.processInfo.environment["BROWSER"].flatMap { $0.isEmpty ? nil : $0 } ?? system
  }
}
