import NavvizJudge
import NavvizTrace

extension Gesture {
  package var name: String {
    switch self {
    case .backButton: "back button"
    case .swipeBack: "swipe back"
    case .cancelledSwipeBack: "cancelled swipe back"
    case .longPressBack: "long-press back"
    case .swipeDown: "swipe down"
    case .cancelledSwipeDown: "cancelled swipe down"
    case .tabTap: "tab tap"
    case .tabRetap: "tab re-tap"
    case .tap: "tap"
    case .swipePage: "page swipe"
    case .closeScene: "close scene"
    }
  }
}

extension Step {
  /// The step in a few words, such as "back button on ProfileScreen".
  package var summary: String {
    let name = label ?? subject?.typeName
    func words(_ verb: String, _ joint: String = "") -> String { name.map { "\(verb) \(joint)\($0)" } ?? verb }
    if action == .crash, let gesture { return "the app crashes on the \(gesture.name)" }
    if gesture == .swipePage { return words("swipe", "to page ") }
    if gesture == .closeScene { return "close scene" }
    if let gesture, action != .tap, action != .selectTab, action != .cancel { return words(gesture.name, "on ") }
    switch action {
    case .push, .pop, .present, .dismiss, .embed, .create, .free: return words(action.rawValue)
    case .setStack: return words("set stack", "to ")
    case .selectTab: return "\(gesture == nil ? "select" : "tap") tab \(name ?? "")"
    case .setTabs: return "set tabs"
    case .setRoot: return name == nil ? "clear root" : words("set root", "to ")
    case .unembed: return words("remove")
    case .cancel: return "swipe cancelled, \(name ?? "the screen") stays"
    case .refuse: return "UIKit refuses to present \(name ?? "a screen")"
    case .hideWindow: return "hide window"
    case .disconnect: return "scene disconnects"
    case .tap: return "tap \(label ?? "a control")"
    case .mark: return "mark: \(label ?? "")"
    case .addChild: return words("add child")
    case .removeChild: return words("remove child")
    case .update: return "references change"
    case .drop: return "the test lets go of its app"
    case .bodyEnd: return "the body ends"
    case .wait: return "navviz waits"
    case .judge: return "navviz judges what is left"
    case .checkpoint: return "navviz checks what has stayed"
    case .end: return "test ends"
    case .crash: return "the app crashes"
    }
  }
}

/// A count with its noun, such as "1 test" or "2 tests".
package func counted(_ count: Int, _ noun: String) -> String { "\(count) \(noun)\(count == 1 ? "" : "s")" }
