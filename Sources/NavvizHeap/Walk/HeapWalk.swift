import CNavvizHeap

/// One breadth-first walk, so that each path it reports is a shortest one.
final class HeapWalk {
  private final class Visit {
    let address: UInt
    let depth: Int
    let layout: ObjectLayout?
    var path: HeapPath

    init(address: UInt, depth: Int, layout: ObjectLayout?, path: HeapPath) {
      self.address = address
      self.depth = depth
      self.layout = layout
      self.path = path
    }
  }

  /// Collections longer than this wait until all else is read, so that model data cannot use up the limit first.
  private static let longCollection: Int = 64
  private static let arrayHeaderSize: Int = 32

  private let table: LayoutTable
  private let limits: HeapReader.Limits
  private let isLandmark: (UInt) -> Bool
  private let setAside: [UInt]
  /// The storage that all empty arrays share, and the commonest object in a walk.
  private let emptyArray: UInt = unsafeBitCast(ContiguousArray<UInt>(), to: UInt.self)
  private let scan: HeapScan = HeapScan()
  private var queue: [Visit] = []
  private var longCollections: [() -> Void] = []
  private var depth: Int = 0

  init(table: LayoutTable, limits: HeapReader.Limits, setAside: [UInt], isLandmark: @escaping (UInt) -> Bool) {
    self.table = table
    self.setAside = setAside
    self.limits = limits
    self.isLandmark = isLandmark
  }

  func run(from object: UInt, after earlier: HeapScan?) -> HeapScan {
    navviz_snapshot_set_source(scan.snapshot, earlier?.snapshot)
    defer { withExtendedLifetime(earlier) { navviz_snapshot_set_source(scan.snapshot, nil) } }
    queue.reserveCapacity(12)
    queue.append(Visit(address: object, depth: 0, layout: nil, path: table.emptyPath))
    var next = 0
    while next < queue.count || !longCollections.isEmpty {
      if next == queue.count {
        longCollections.removeFirst()()
      } else {
        depth = queue[next].depth
        read(queue[next])
        next += 1
      }
    }
    return scan
  }

  // MARK: Objects

  private func read(_ visit: Visit) {
    read(
      visit, as: visit.layout ?? table.layout(ofObjectWithHeader: navviz_snapshot_peek(scan.snapshot, visit.address, 0))
    )
  }

  private func read(_ visit: Visit, as layout: ObjectLayout) {
    switch layout.shape {
    case .fixed(let slots):
      guard !slots.isEmpty, let bytes = copy(visit, watchedFrom: layout.start, size: layout.end) else { return }
      read(slots, at: bytes, path: visit.path)
    case .genericContext(let captures):
      read(visit, as: captures.layout(of: visit.address, table: table))
    case .errorBox:
      guard let type = Memory.checkedWord(visit.address &+ 16).flatMap(table.checkedType) else { return }
      read(visit, as: table.boxLayout(of: type, after: 32))
    case .array(let element):
      readArray(visit, as: layout, element: element)
    case .hashed(let parts):
      readHashed(visit, as: layout, parts: parts)
    case .unknown:
      scan.unknown.append(visit.path)
    }
  }

  private func copy(_ visit: Visit, watchedFrom start: Int = Memory.objectHeaderSize, size: Int) -> UnsafeRawPointer? {
    guard size <= limits.bytesPerObject else {
      scan.hitLimit = true
      return nil
    }
    return navviz_snapshot_add(scan.snapshot, visit.address, start, size)
  }

  private func readArray(_ visit: Visit, as layout: ObjectLayout, element: ObjectLayout.Element) {
    guard !element.slots.isEmpty else { return }
    let stored = navviz_snapshot_peek(scan.snapshot, visit.address, 16)
    let start = Memory.aligned(Self.arrayHeaderSize, to: element.alignment)
    let count = Int(min(stored, UInt(max(0, limits.bytesPerObject - start) / element.stride)))
    if count < stored { scan.hitLimit = true }
    guard let bytes = copy(visit, size: start + count * element.stride), bytes.word(at: 16) == stored else { return }
    var skipped = 0
    if count > Self.longCollection, element.isOneReference {
      let run = navviz_leading_run(bytes + start, element.stride, count, setAside, setAside.count)
      skipped = run.count
      if skipped > 0 { scan.skipped.append((layout.wayToElements.after(visit.path), run.sum)) }
    }
    let first = bytes + start + skipped * element.stride
    readElements(count: count - skipped, of: visit, as: layout) { [unowned self] index, path in
      read(element.slots, at: first + index * element.stride, path: path)
    }
  }

  /// The storage has a scale at byte 32, a pointer for each part from byte 48, and then a bitmap of full buckets.
  private func readHashed(_ visit: Visit, as layout: ObjectLayout, parts: [ObjectLayout.Element]) {
    let bitmap = 48 + parts.count * Memory.wordSize
    guard parts.contains(where: { !$0.slots.isEmpty }), let header = copy(visit, size: bitmap) else { return }
    let scale = header.word(at: 32) & 0xFF
    let starts = parts.indices.map { header.word(at: 48 + $0 * Memory.wordSize) &- visit.address }
    guard scale < 32, starts.allSatisfy({ $0 < 1 << 32 }) else { return }
    let buckets = 1 << Int(scale)
    let ends = zip(starts, parts).map { Int($0) + buckets * $1.stride }
    guard let bytes = copy(visit, size: (ends + [bitmap + (buckets + 63) / 64 * Memory.wordSize]).max() ?? 0) else {
      return
    }
    readElements(count: buckets, of: visit, as: layout) { [unowned self] bucket, path in
      guard bytes.word(at: bitmap + bucket / 64 * Memory.wordSize) >> UInt(bucket % 64) & 1 == 1 else { return }
      for (start, part) in zip(starts, parts) {
        read(part.slots, at: bytes + Int(start) + bucket * part.stride, path: path)
      }
    }
  }

  private func readElements(
    count: Int, of visit: Visit, as layout: ObjectLayout, _ body: @escaping (Int, HeapPath) -> Void
  ) {
    let path = layout.wayToElements.after(visit.path)
    let work = { [unowned self] in
      depth = visit.depth
      var index = 0
      while index < count {
        body(index, path)
        index += 1
      }
    }
    if count > Self.longCollection { longCollections.append(work) } else { work() }
  }

  // MARK: Values

  // Tests are built without optimisation, where iterating a range or an array is many times slower than `while`.
  private func read(_ slots: [Slot], at base: UnsafeRawPointer, path: HeapPath) {
    var index = 0
    let count = slots.count
    while index < count {
      read(slots[index], at: base, path: path)
      index += 1
    }
  }

  private func read(_ slot: Slot, at base: UnsafeRawPointer, path outer: HeapPath) {
    let value = base + slot.offset
    var path: HeapPath { slot.way.after(outer) }
    switch slot.kind {
    case .strong:
      if value.word(at: 0) >= Memory.leastPointer { follow(value.word(at: 0), path: path) }
    case .weak:
      if value.word(at: 0) >= Memory.leastPointer { link(value.word(at: 0), .weak, path: path) }
    case .unowned:
      if value.word(at: 0) >= Memory.leastPointer {
        link(navviz_unowned_target(value.word(at: 0)), .unowned, path: path)
      }
    case .closure:
      // A nil closure sets only its first word, and the second may be left over from an earlier value.
      guard value.word(at: 0) >= Memory.leastPointer, value.word(at: 8) >= Memory.leastPointer else { return }
      follow(value.word(at: 8), path: slot.wayToCaptures.after(outer))
    case .box(let type):
      follow(value.word(at: 0), as: table.boxLayout(of: type), path: path)
    case .existential:
      guard value.word(at: 24) >= Memory.leastPointer else { return }
      guard let type = table.checkedType(value.word(at: 24)) else { return scan.unknown.append(path) }
      let slots = table.slots(of: type)
      if slots.isEmpty { return }
      if type.kind == .function || type.isStoredInline {
        read(slots, at: value, path: path)
      } else {
        follow(value.word(at: 0), as: table.boxLayout(of: type), path: path)
      }
    case .enumeration(let layout):
      let scratch = UnsafeMutableRawPointer.allocate(byteCount: layout.size + 16, alignment: 16)
      defer { scratch.deallocate() }
      scratch.copyMemory(from: value, byteCount: layout.size)
      let tag = Int(navviz_project_enum(layout.type.address, scratch, UInt32(layout.cases.count)))
      if tag < layout.cases.count { read(layout.cases[tag], at: scratch, path: path) }
    case .unknown:
      scan.unknown.append(path)
    }
  }

  private func link(_ word: UInt, _ strength: ReferenceStrength, path: HeapPath) {
    scan.keys.insert(word & ~7)
    scan.links.append(HeapLink(key: word & ~7, strength: strength, path: path))
  }

  private func follow(_ word: UInt, as layout: ObjectLayout? = nil, path: HeapPath) {
    let address = navviz_mask_reference(word)
    guard address >= Memory.leastPointer, address != emptyArray else { return }
    if isLandmark(address) {
      scan.keys.insert(address)
      scan.references.append(HeapReference(target: address, path: path))
    } else if let index = scan.visited[address] {
      // Of two paths of one length the same must win in every run, whatever order a dictionary has.
      let visit = queue[index]
      if visit.depth == depth + 1, visit.path !== path, path.sortKey < visit.path.sortKey { visit.path = path }
    } else if depth >= limits.depth || queue.count >= limits.objects {
      scan.hitLimit = true
    } else if address != queue[0].address {
      scan.visited[address] = queue.count
      queue.append(Visit(address: address, depth: depth + 1, layout: layout, path: path))
    }
  }
}
