import Foundation
import NavvizExport
import NavvizTrace
import Testing

struct LineFinderTests {
  private static let files = [
    "Sources/App/Shop.swift": #"""
    /* class Shop { var delegate: Decoy } /* nested */ */
    let text = "class Shop { var delegate"
    var recent: [Shop] = []
    enum Outer {
      final class Shop: Base<Int>, Sendable
      {
        func load() { let delegate = 1 }
        let banner = """
          } var delegate
          """
        @IBOutlet private(set) var title: Label?, delegate: AnyObject?
        var sheet: Model?
        var kids: [Flow] = []
        func open() {
          let flow = Flow()
          flow.onEnd = { [weak flow] in print(flow) }
          run(flow)
        }
        func close() { sheet = nil }
      }
    }
    extension Outer.Shop {
      func keep(_ flow: Flow) { kids += [flow] }
      func bind() {
        source
          .assign(
            to: \.title, on: self)
      }
    }
    """#,
    "Sources/Other/Shop.swift": "final class Shop {\n  var delegate: AnyObject?\n}",
    "Sources/App/ShopView.swift": """
    #if canImport(SwiftUI)
    var body: some View {
      list.sheet(isPresented: $shop.isOpen, onDismiss: {
        shop.close()
      }) { Editor() }
    }
    #endif
    """,
  ]

  private func answer(_ question: SourceQuestion, in files: [String: String] = files) -> String? {
    let index = SourceIndex(paths: Array(files.keys)) { files[$0].map { Data($0.utf8) } }
    return LineFinder(index: index, nearby: []).answer(question)?.description
  }

  private let shop = "App.Outer.Shop"

  @Test(arguments: ["\n", "\r\n"]) func declarationsAreFoundPastCommentsStringsAndLocals(lineEnd: String) {
    let files = Self.files.mapValues { "\u{FEFF}" + $0.replacing("\n", with: lineEnd) }
    #expect(answer(SourceQuestion(.declaration, in: shop, name: "delegate"), in: files) == "Sources/App/Shop.swift:11")
    #expect(answer(SourceQuestion(.declaration, in: shop), in: files) == "Sources/App/Shop.swift:5")
    #expect(answer(SourceQuestion(.declaration, in: "App", name: "recent"), in: files) == "Sources/App/Shop.swift:3")
    #expect(
      answer(SourceQuestion(.declaration, in: "Other.Shop<Swift.Int>", name: "delegate"), in: files)
        == "Sources/Other/Shop.swift:2")
  }

  @Test func namesakesThatCannotBeToldApartGiveNoLine() {
    let files = ["A.swift": "private class Shop { var x = 1 }", "B.swift": "private class Shop { var x = 1 }"]
    #expect(answer(SourceQuestion(.declaration, in: "App.Shop", name: "x"), in: files) == nil)
  }

  @Test func aChildIsStoredWhereItIsHandedOver() {
    let made = SourceSite(file: "Sources/App/Shop.swift", line: 15)
    #expect(answer(SourceQuestion(.store, in: "App.Base", name: "children", from: made)) == "Sources/App/Shop.swift:17")
    #expect(answer(SourceQuestion(.store, in: shop, name: "kids")) == "Sources/App/Shop.swift:23")
  }

  @Test func aCallMayGoOnOverSeveralLines() {
    #expect(answer(SourceQuestion(.call, in: shop, name: #"\.assign\(\s*to:"#)) == "Sources/App/Shop.swift:26")
  }

  @Test(arguments: ["self?.tick()", "guard let self else { return }"])
  func aTaskIsInnocentUnlessItUnwrapsItsCapture(statement: String) {
    let files = ["Poll.swift": "Task { [weak self] in\n  \(statement)\n  try await Task.sleep(for: .seconds(1))\n}"]
    let question = SourceQuestion(.weakCapture, in: "App", from: SourceSite(file: "Poll.swift", line: 3))
    #expect(answer(question, in: files) == (statement.hasPrefix("self") ? "Poll.swift:1" : nil))
  }

  @Test func aViewsCleanUpCountsUntilThePlacesDeclareIt() {
    let question = SourceQuestion(.viewCleanUp, in: shop, name: "sheet")
    #expect(answer(question) == "Sources/App/ShopView.swift:3")
    #expect(answer(SourceQuestion(.viewCleanUp, in: shop, name: "kids")) == nil)
    var files = Self.files
    files["Sources/App/Places.swift"] = #"let places = [.sheet(\.isOpen, onDismiss: { $0.close() })]"#
    #expect(answer(question, in: files) == nil)
  }
}
