// These tests know nothing of navviz, and only go forward. `navviz record --back-out -- swift test` finds the leak.
import PortableUIKit
import Testing

@testable import Notes

@MainActor
struct NotesTests {
  private let window = UIWindow()
  private let notes = NotesCoordinator()

  init() {
    notes.start()
    window.rootViewController = notes.navigation
  }

  @Test func opensTheEditor() {
    notes.editNote()
    #expect(notes.navigation.topViewController is EditorScreen)
  }

  @Test func opensTheShareSheet() {
    notes.shareNote()
    #expect(notes.navigation.presentedViewController is ShareScreen)
  }
}
