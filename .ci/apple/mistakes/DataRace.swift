// Expected: data races
import Foundation

func share() -> Int {
  let object = NSObject()
  #if MISTAKE
    Task { @MainActor in _ = object.hash }
  #else
    Task { @MainActor in _ = NSObject().hash }
  #endif
  return object.hash
}
