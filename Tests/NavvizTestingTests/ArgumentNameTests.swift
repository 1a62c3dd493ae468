import Foundation
import Testing

@testable import NavvizTesting

struct ArgumentNameTests {
  private struct Account {
    var password = "hunter2"
    var roles: Set = ["a", "b", "c", "d"]
    let id = UUID()
  }

  private struct Persona: CustomTestStringConvertible {
    let password = "hunter2"
    var testDescription: String { "admin" }
  }

  private struct Chatty: CustomStringConvertible { var description: String { "hunter2" } }

  private enum Key: String, CustomStringConvertible {
    case staging = "hunter2"
    var description: String { rawValue }
  }

  private enum Login {
    case guest
    case token(String)
  }

  @Test func whatIsSafeToShowNamesItsCase() {
    let values: [Any] = [
      3, 1.5, UInt8(7), true, Key.staging, Login.guest, Persona(), Int?.some(4) as Any, String?.none as Any,
    ]
    #expect(values.map(ArgumentName.name) == ["3", "1.5", "7", "true", ".staging", ".guest", "admin", "4", "nil"])
  }

  @Test func aCaseIsNamedAsSwiftTestingStoresIt() {
    struct Argument { let value: any Sendable }
    #expect(Mirror(reflecting: Argument(value: Key.staging)).descendant("value").map(ArgumentName.name) == ".staging")
  }

  @Test func anythingElseIsOnlyATypeAndADigest() throws {
    let values: [Any] = [
      "hunter2", "hunter2"[...], String?.some("hunter2") as Any, Account(), Chatty(), Login.token("hunter2"),
      ["hunter2"],
      ["key": "hunter2"], ("qa", "hunter2"), try #require(URL(string: "https://qa:hunter2@example.com")),
      Data("hunter2".utf8),
      "hunter2"..."z", NSString(string: "hunter2"),
    ]
    for name in values.map(ArgumentName.name) { #expect(name.wholeMatch(of: /\w+#[0-9a-f]{4}/) != nil, "\(name)") }
  }

  @Test func aDigestIsTheSameInEveryRunAndTellsCasesApart() {
    #expect(ArgumentName.name(of: Account()) == "Account#afb5")
    #expect(ArgumentName.name(of: Account(password: "other")) != ArgumentName.name(of: Account()))
  }
}
