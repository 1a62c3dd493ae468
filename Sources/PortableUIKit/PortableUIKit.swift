#if canImport(UIKit)
  @_exported import UIKit
#else
  @_exported import HeadlessUIKit
#endif

/// Xcode builds a target that an app and its tests share as a framework, and makes no binary for one with no symbol.
package enum PortableUIKitAnchor {}
