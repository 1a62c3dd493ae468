/// Stands for a controller that UIKit makes for itself, and keeps after the app is done with it.
final class _UITextFieldHost: UIViewController {
  private static var last: _UITextFieldHost?

  static func makeAndKeep() -> UIViewController {
    let host = _UITextFieldHost()
    last = host
    return host
  }
}
