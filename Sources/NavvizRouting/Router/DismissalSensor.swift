import PortableUIKit

/// A hidden view that notices its modal leave the window.
///
/// UIKit tells no delegate when a screen dismisses itself or an alert's button is tapped, and a navigation controller
/// can have no child added to listen for it.
final class DismissalSensor: UIView {
  private var onLeave: (() -> Void)?

  static func install(in modal: UIViewController, onLeave: @escaping () -> Void) -> DismissalSensor {
    let sensor = DismissalSensor(frame: .zero)
    sensor.isHidden = true
    sensor.onLeave = onLeave
    modal.view.addSubview(sensor)
    return sensor
  }

  override func didMoveToWindow() {
    super.didMoveToWindow()
    if window == nil { onLeave?() }
  }
}
