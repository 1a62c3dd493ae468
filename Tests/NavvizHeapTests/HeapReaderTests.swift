import Foundation
import NavvizHeap
import TestSupport
import Testing

final class Link {
  var next: AnyObject?
  var many: [AnyObject] = []
  init(_ next: AnyObject? = nil) { self.next = next }
}

func address(_ object: AnyObject) -> UInt { UInt(bitPattern: ObjectIdentifier(object)) }

struct HeapReaderTests {
  private let target = Link()

  private var tracked: TrackedAddresses { TrackedAddresses { [wanted = address(target)] in $0 == wanted } }

  private func scan(_ object: AnyObject) -> HeapScan { HeapReader().scan(address(object), .wide, to: tracked) }

  @Test func aScanKnowsWhenItIsOutOfDate() {
    let inner = Link()
    let holder = Link(inner)
    let found = scan(holder)
    let another = Link(inner)
    #expect(found.isCurrent, "a reference count is no change")
    inner.next = target
    #expect(!found.isCurrent)
    #expect(another.next === inner)
  }

  @Test func aWalkAfterAnotherFindsWhatAFreshOneDoes() {
    var random = SeededGenerator(seed: 1)
    let (reader, links) = (HeapReader(), (0..<40).map { _ in Link() })
    defer { for link in links { (link.next, link.many) = (nil, []) } }
    func walk(after earlier: HeapScan?) -> HeapScan {
      reader.scan(address(links[0]), .wide, after: earlier, to: tracked)
    }
    var (last, counts) = (walk(after: nil), Set<Int>())
    for _ in 0..<500 {
      let link = random.pick(links)
      (link.next, link.many) = (random.pick(links + [target]), (0..<random.below(4)).map { _ in random.pick(links) })
      HeapScan.reread([walk(after: nil), last])
      if last.isOutdated { last = walk(after: last) }
      #expect(last.references == walk(after: nil).references)
      counts.insert(last.references.count)
    }
    #expect(counts.count > 2)
  }

  @Test func objectsThatWereSetAsideAreOnlySummed() {
    let (holder, aside) = (Link(), (0..<100).map { _ in Link() })
    holder.many = aside.dropLast() + [target] + aside.suffix(1)
    let all = TrackedAddresses(setAside: aside.map(address).sorted(), contains: Set(holder.many.map(address)).contains)
    let found = HeapReader().scan(address(holder), .wide, to: all)
    #expect(found.skipped.map(\.sum) == [aside.dropLast().map(address).reduce(0, +)])
    #expect(found.references.map(\.target) == holder.many.suffix(2).map(address))
  }

  @Test func memoryThatHasGoneMakesOnlyItsOwnWalkOutdated() throws {
    let page = try #require(mmap(nil, 4_096, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANON, -1, 0))
    defer { munmap(page, 4_096) }
    let (holder, reader) = (Link(target), HeapReader())
    page.copyMemory(from: Unmanaged.passUnretained(holder).toOpaque(), byteCount: 32)
    let scans = [UInt(bitPattern: page), address(holder)].map { reader.scan($0, .wide, to: tracked) }
    #expect(scans.map(\.references.count) == [1, 1])
    try #require(mprotect(page, 4_096, PROT_NONE) == 0)
    HeapScan.reread(scans)
    #expect(scans.map(\.isOutdated) == [true, false])
    #expect(holder.next === target)
    #expect(
      reader.scan(UInt(bitPattern: page), .wide, after: scans[0], to: TrackedAddresses { _ in true }).references.isEmpty
    )
  }

  @Test func memoryThatIsNoObjectIsNotFollowed() {
    var random = SeededGenerator(seed: 1)
    let words = UnsafeMutablePointer<UInt>.allocate(capacity: 512)
    defer { words.deallocate() }
    let reader = HeapReader()
    let type = unsafeBitCast(Link.self as Any.Type, to: UInt.self)
    for _ in 0..<2_000 {
      for index in 0..<512 {
        let near = UInt(bitPattern: words + random.below(500))
        words[index] = random.pick([
          0, 0x200, 0x301, 0x400, 0x500, near, near, type + 8 * UInt(1 + random.below(9)), UInt(random.next()),
        ])
      }
      #expect(reader.scan(UInt(bitPattern: words + 8), .wide, to: TrackedAddresses { _ in true }).references.isEmpty)
    }
  }
}
