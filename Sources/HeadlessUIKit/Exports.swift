// UIKit brings these with it. On a Mac, Foundation declares `CGRect` and `CGSize` without most of their members.
@_exported import Foundation

#if canImport(CoreGraphics)
  @_exported import CoreGraphics
#endif
