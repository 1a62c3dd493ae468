import PortableUIKit

extension UIViewController {
  /// Every control in these samples is a bar button, which the explorer finds by itself.
  func addButton(_ title: String, handler: @escaping () -> Void) {
    let item = UIBarButtonItem(title: title, primaryAction: UIAction { _ in handler() })
    navigationItem.rightBarButtonItems = (navigationItem.rightBarButtonItems ?? []) + [item]
  }
}
