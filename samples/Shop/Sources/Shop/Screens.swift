import PortableUIKit

// A screen reports what the user did, and its coordinator decides what follows.

final class WelcomeScreen: UIViewController {
  var onBrowse: (() -> Void)?
}

final class CatalogScreen: UIViewController {
  var onSelectProduct: (() -> Void)?
}

final class ProductScreen: UIViewController {
  var onSelectSeller: (() -> Void)?
}

final class ProfileScreen: UIViewController {
  var onSelectFollower: (() -> Void)?
}

final class CartScreen: UIViewController {
  var onCheckOut: (() -> Void)?
}

final class SignInScreen: UIViewController {
  var onForgotPassword: (() -> Void)?
}

final class PasswordResetScreen: UIViewController {}

final class AccountScreen: UIViewController {}

extension UIViewController {
  func addButton(_ title: String, handler: @escaping () -> Void) {
    navigationItem.rightBarButtonItem = UIBarButtonItem(title: title, primaryAction: UIAction { _ in handler() })
  }
}
