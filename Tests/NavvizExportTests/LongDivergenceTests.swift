import NavvizAnalysis
import NavvizExport
import NavvizTrace
import TestSupport
import Testing

struct LongDivergenceTests {
  private func test(_ labels: [String]) -> TestRecord {
    TestRecord(name: "a", outcome: .passed, steps: labels.map { Step(.tap, gesture: .tap, label: $0) })
  }

  private func align(_ old: [String], _ new: [String]) -> [Divergence.Row] {
    Divergence.align(old: test(old), new: test(new))
  }

  /// Checks that each step has one row, in order, and that only like steps share one. Returns the number of the others.
  private func unpairedCount(_ old: [String], _ new: [String]) -> Int {
    let rows: [Divergence.Row] = align(old, new)
    #expect(rows.compactMap(\.old) == old.indices.map { $0 + 1 })
    #expect(rows.compactMap(\.new) == new.indices.map { $0 + 1 })
    var unpaired: Int = 0
    for row in rows {
      guard let left = row.old, let right = row.new else {
        unpaired += 1
        continue
      }
      #expect(old[left - 1] == new[right - 1])
    }
    return unpaired
  }

  private func labels(_ count: Int, using random: inout SeededGenerator) -> [String] {
    (0..<count).map { _ in random.pick(["a", "b", "c", "d", "e", "f"]) }
  }

  @Test func aFlowAddedAtEachEndOfALongTestIsNamed() throws {
    let old = Script("a").visit("Detail", leaks: false, times: 800)
    let start = Script("a").visit("Banner", leaks: false)
    let new: Script = start.visit("Detail", leaks: false, times: 800).visit("Banner", leaks: false)
    try #require(old.test.steps.count > 4_000)
    let comparison: Comparison = try Comparison(old: Report(Trace(old)), new: Report(Trace(new)))
    let divergence: Divergence = try #require(comparison.divergences.first)
    #expect(divergence.differences[0].summary == "only in the candidate: create Banner")
    #expect(divergence.differences.count == 2)
  }

  @Test func theFewestStepsAreLeftUnpaired() {
    var random = SeededGenerator(seed: 5)
    for size in 0..<200 {
      let old: [String] = labels(size % 23, using: &random)
      let new: [String] = labels(size % 17, using: &random)
      #expect(unpairedCount(old, new) == new.difference(from: old).count)
    }
  }

  @Test func aStepThatBothBuildsKnowIsFoundInALongTest() {
    var random = SeededGenerator(seed: 6)
    let middle: [String] = ["b"] + labels(10_000, using: &random) + ["b"]
    let new: [String] = ["a"] + middle + ["a"]
    #expect(align(middle, new).first == Divergence.Row(old: nil, new: 1))
    #expect(unpairedCount(middle, new) == 2)
  }

  @Test func runsThatDifferThroughoutAreStillAligned() {
    var random = SeededGenerator(seed: 7)
    let old: [String] = labels(8_000, using: &random)
    let new: [String] = labels(8_000, using: &random)
    let unpaired: Int = unpairedCount(old, new)
    #expect(unpaired > 4_000)
    #expect(unpaired < 8_000)
  }
}
