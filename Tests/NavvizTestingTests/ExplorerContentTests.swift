import Foundation
import NavvizTesting
import PortableUIKit
import Testing

@testable import TestSupport

private final class MenuFlow: OwnFlow {
  enum Entry: CaseIterable { case button, customBarView, row }

  private let list = MenuList()

  init(offering entry: Entry?) {
    super.init()
    let screen = OwnScreen(delegate: self)
    let open: () -> Void = { [unowned self] in add(UnlinkedFlow(stack)).start() }
    let panel = UIView()
    panel.addSubview(UIButton(primaryAction: UIAction(title: "Open") { _ in open() }))
    switch entry {
    case .button: screen.view.addSubview(panel)
    case .customBarView: screen.navigationItem.rightBarButtonItem = UIBarButtonItem(customView: panel)
    case .row: screen.view.addSubview(list.makeView(onSelect: open))
    case nil: screen.view.addSubview(UIButton(type: .system))
    }
    stack.viewControllers = [screen]
  }
}

private final class MenuList: NSObject, UITableViewDataSource, UITableViewDelegate {
  private var onSelect: (() -> Void)?

  func makeView(onSelect: @escaping () -> Void) -> UITableView {
    self.onSelect = onSelect
    let view = UITableView()
    view.dataSource = self
    view.delegate = self
    return view
  }

  func tableView(_: UITableView, numberOfRowsInSection: Int) -> Int { 3 }
  func tableView(_: UITableView, cellForRowAt: IndexPath) -> UITableViewCell { UITableViewCell() }
  func tableView(_: UITableView, didSelectRowAt row: IndexPath) { if row.row == 2 { onSelect?() } }
}

@MainActor
struct ExplorerContentTests {
  private func explore(_ entry: MenuFlow.Entry?) async -> Exploration {
    await NavigationExplorer { window in
      let menu = MenuFlow(offering: entry)
      window.rootViewController = menu.stack
      return menu
    }.explore()
  }

  @Test(arguments: [(0, "tapButton(\"Open\")"), (1, "tapBarItem(\"Open\")"), (2, "tapRow(2, section: 0)")])
  func aLeakBehindAButtonACustomViewOrARowIsFound(entry: Int, call: String) async throws {
    let found = await explore(MenuFlow.Entry.allCases[entry])
    #expect(found.isComplete)
    #expect(found.findings.map(\.subject) == ["UnlinkedFlow"])
    #expect(found.findings.first?.testCode().contains(call) == true, "\(found)")
  }

  @Test func aSearchWithNothingToDoSaysSo() async {
    let found = await explore(nil)
    #expect(!found.isComplete)
    #expect(found.description.contains("found nothing to do"))
  }
}
