/// How a modal covers its presenter.
public enum UIModalPresentationStyle: Sendable {
  case automatic, fullScreen, pageSheet, formSheet, currentContext, custom, overFullScreen, overCurrentContext
  case popover, none

  var isSheet: Bool { self == .automatic || self == .pageSheet || self == .formSheet }
  var removesPresenter: Bool { self == .fullScreen || self == .currentContext }
}

/// How a modal is animated.
public enum UIModalTransitionStyle: Sendable {
  case coverVertical, flipHorizontal, crossDissolve, partialCurl
}
