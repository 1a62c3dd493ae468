// This file imports both Testing and the alias of UIKit, which is a test in itself.
import NavvizTesting
import Testing
import UIKit

@testable import Swift5App

@MainActor @Suite(.navviz)
struct LibraryTests {
  private let delegate = SceneDelegate()

  @Test func readsABookFoundBySearch() async throws {
    let scene = UIWindowScene(connecting: delegate)
    let user = NavigationDriver(window: try #require(scene.keyWindow))
    await user.settle()
    let list: BookListViewController = try #require(delegate.coordinator?.list)
    list.navigationItem.searchController?.isActive = true
    list.navigationItem.searchController?.searchBar.text = "Mid"
    let firstRow = IndexPath(row: 0, section: 0)
    #expect(list.tableView.cellForRow(at: firstRow) is BookCell)

    list.tableView(list.tableView, didSelectRowAt: firstRow)
    await user.settle()
    #expect(list.navigationController?.topViewController?.title == "Middlemarch")
    try await user.tapBack()
    #expect(delegate.coordinator?.children.isEmpty == true)
  }

  @Test func closesSettings() async throws {
    let user: NavigationDriver = try await openSettingsByLink()
    try await user.tapBarItem("Done")
    #expect(delegate.coordinator?.children.isEmpty == true)
  }

  @Test func leavesSettingsOpen() async throws {
    let user: NavigationDriver = try await openSettingsByLink()
    #expect(user.window.rootViewController?.presentedViewController is UINavigationController)
  }

  private func openSettingsByLink() async throws -> NavigationDriver {
    let link: URL = try #require(URL(string: "library://settings"))
    let scene = UIWindowScene(connecting: delegate, options: UIScene.ConnectionOptions(urls: [link]))
    let user = NavigationDriver(window: try #require(scene.keyWindow))
    await user.settle()
    return user
  }
}
