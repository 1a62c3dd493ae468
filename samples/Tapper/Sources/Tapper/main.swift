// Taps through the app at a person's pace. The argument is the number of visits.
import PortableUIKit

let visitCount: Int = CommandLine.arguments.dropFirst().first.flatMap(Int.init) ?? 20
let window = UIWindow()
let inbox = InboxCoordinator(navigation: UINavigationController())
window.rootViewController = inbox.navigation
window.makeKeyAndVisible()
inbox.start()

for visit in 0..<visitCount {
  try await Task.sleep(for: .seconds(0.7))
  if visit % 3 == 1 { inbox.showChat() } else { inbox.showMessage() }
  try await Task.sleep(for: .seconds(0.7))
  inbox.navigation.popViewController(animated: true)
}
try await Task.sleep(for: .seconds(3))
