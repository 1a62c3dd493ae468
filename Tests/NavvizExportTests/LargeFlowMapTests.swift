import Foundation
import NavvizAnalysis
import NavvizTrace
import TestSupport
import Testing

@testable import NavvizExport

struct LargeFlowMapTests {
  /// An app in which each flow opens three others. Going back from the first of those leaks in the flows given.
  private func pictures(flows count: Int, leaking: Set<Int> = []) throws -> [FlowMapPicture] {
    let tests: [TestRecord] = (0..<count).map { number in
      var script = Script("test\(number)").push("Flow\(number)Screen", flow: "Flow\(number)")
      for offset in [1, 7, 31] {
        let next: Int = (number + offset) % count
        script = script.visit("Flow\(next)", leaks: offset == 1 ? leaking.contains(next) : false)
      }
      return script.test
    }
    return try Report(Trace(tests: tests)).flows.pictures
  }

  private func text(of picture: FlowMapPicture) throws -> String { String(decoding: try picture.svg(), as: UTF8.self) }
  private func edgeCount(of picture: FlowMapPicture) -> Int { picture.dot.components(separatedBy: " -> ").count - 1 }

  @Test func aSmallAppHasOneMapOfItsScreens() throws {
    let maps: [FlowMapPicture] = try pictures(flows: 4, leaking: [2])
    #expect(maps.count == 1)
    #expect(try text(of: maps[0]).contains(">(Flow2)<"))
  }

  @Test func aLargeAppIsATreeOfCoordinatorsThatNamesEveryScreen() throws {
    let overview: FlowMapPicture = try pictures(flows: 150, leaking: [20])[0]
    let svg: String = try text(of: overview)
    #expect(edgeCount(of: overview) == 150)
    #expect(svg.contains("151 screens, grouped by coordinator."))
    #expect(svg.contains(">LEAK: back button<"))
    for number in 0..<150 { #expect(svg.contains("Flow\(number)Screen<")) }
  }

  @Test func eachLeakingFlowHasItsOwnMap() throws {
    let maps: [FlowMapPicture] = try pictures(flows: 150, leaking: [20, 90])
    #expect(maps.compactMap(\.flow) == ["Flow20", "Flow90"])
    for map in maps.dropFirst() {
      #expect(try text(of: map).contains(">LEAK: back button<"))
      #expect(edgeCount(of: map) <= 24)
    }
  }

  @Test func aHugeAppKeepsItsLeaksAndCountsWhatIsLeftOut() throws {
    let overview: FlowMapPicture = try pictures(flows: 600, leaking: [599])[0]
    let svg: String = try text(of: overview)
    #expect(edgeCount(of: overview) < 250)
    #expect(svg.contains("351 screens not drawn."))
    #expect(svg.contains(">Flow599<"))
  }

  @Test func manyScreensOfOneFlowHaveABoxEach() throws {
    var script = Script("a")
    for number in 0..<60 { script = script.push("Page\(number)").back() }
    let svg: String = try text(of: Report(Trace(script)).flows.pictures[0])
    #expect(svg.contains("grouped by coordinator"))
    for number in 0..<60 { #expect(svg.contains(">Page\(number)<")) }
  }
}
