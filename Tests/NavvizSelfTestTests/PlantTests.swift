import NavvizHeap
import NavvizSelfTest
import NavvizTrace
import Testing

struct PlantTests {
  private let heap = HeapReader()

  @Test func eachReadingCheckPassesHere() {
    let checks = ReadingChecks(heap: heap)
    #expect(checks.readsCounts() && checks.readsFields() && checks.readsClosures())
  }

  @Test func aReaderThatMissesAnArrayFailsItsCheck() {
    #expect(!ReadingChecks(heap: HeapReader(skipping: [[SwiftPlant].self])).readsFields())
  }

  @Test func aMethodFindsItsOwnCall() throws {
    let call = try #require(CallerPlant().findOwnCall())
    #expect(call.location.symbol?.contains("findOwnCall") == true && call.file.hasSuffix("CallerPlant.swift"))
  }

  /// Other tests would leave stale words on the heap, so this has a process of its own.
  @Test func eachHolderIsFound() async {
    await #expect(processExitsWith: .success) {
      let plants = HolderPlants()
      let results = plants.results(in: HeapReader().outsideHolders(of: plants.targets()) { _ in false })
      #expect(results == [.heapIndex: true, .tasks: true, .timers: true, .observers: true, .dispatchBlocks: true])
    }
  }

  @Test func aSearchThatFindsNothingFailsOnlyTheIndex() {
    let plants = HolderPlants()
    let targets = plants.targets()
    #expect(plants.results(in: [:]) == nil)
    let nothing = Dictionary(uniqueKeysWithValues: targets.map { ($0, OutsideHolding()) })
    #expect(plants.results(in: nothing) == [.heapIndex: false])
  }
}
