extension UIViewController {
  var isInWindow: Bool { links.appearance == .appearing || links.appearance == .appeared }

  /// Sends the "will" call down the displayed children, unless the controller is heading that way already.
  func beginAppearance(_ isAppearing: Bool, animated: Bool) {
    guard isAppearing != isInWindow else { return }
    if isAppearing {
      loadViewIfNeeded()
      links.appearance = .appearing
      willBeginAppearing()
      viewWillAppear(animated)
      viewIsAppearing(animated)
    } else {
      links.appearance = .disappearing
      viewWillDisappear(animated)
    }
    for child in displayedChildren where isAppearing == isInWindow {
      child.beginAppearance(isAppearing, animated: animated)
    }
  }

  /// Sends the "did" call that matches the last "will" call.
  func endAppearance(animated: Bool) {
    switch links.appearance {
    case .appearing:
      links.appearance = .appeared
      viewIfLoaded?.announceWindowChange()
      willEndAppearing(animated: animated)
      viewDidAppear(animated)
      for child in displayedChildren { child.endAppearance(animated: animated) }
      didEndAppearing(animated: animated)
    case .disappearing:
      links.appearance = .disappeared
      viewIfLoaded?.announceWindowChange()
      viewDidDisappear(animated)
      for child in displayedChildren { child.endAppearance(animated: animated) }
    case .appeared, .disappeared:
      break
    }
  }

  /// Replaces one displayed controller with another: "will" calls now, "did" calls on a later turn.
  static func swap(_ old: UIViewController?, for new: UIViewController?) {
    old?.beginAppearance(false, animated: false)
    new?.beginAppearance(true, animated: false)
    (new ?? old)?.later {
      old?.endAppearance(animated: false)
      new?.endAppearance(animated: false)
    }
  }
}
