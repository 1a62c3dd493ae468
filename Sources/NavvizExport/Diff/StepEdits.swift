/// The steps to take out of one run, and to put in, to make another.
///
/// This is Myers's search, as in `difference(from:)`. That one cannot be stopped, and its memory grows with the square
/// of the number of edits. This one finds the fewest edits for runs of any length, up to a limit on the edits. At the
/// limit it keeps the path that came furthest, and searches on from there.
struct StepEdits {
  private struct Cursor {
    var old: Int
    var new: Int
  }

  /// One search holds half the square of this many numbers, which is 32 MB.
  private static let editLimit: Int = 4_000
  private static let unreached: Int32 = -1

  /// Positions in the old run.
  private(set) var removed: Set<Int> = []
  /// Positions in the new run.
  private(set) var inserted: Set<Int> = []

  init(from old: [String], to new: [String]) {
    let head: Int = zip(old, new).prefix { $0 == $1 }.count
    let tail: Int = zip(old[head...].reversed(), new[head...].reversed()).prefix { $0 == $1 }.count
    let oldMiddle: Range<Int> = head..<old.count - tail
    let newMiddle: Range<Int> = head..<new.count - tail
    // A step that the other run never takes needs no search, and does not count towards the limit.
    let shared: Set<String> = Set(old[oldMiddle]).intersection(new[newMiddle])
    let codes: [String: Int] = Dictionary(uniqueKeysWithValues: zip(shared, 0...))
    let oldPositions: [Int] = oldMiddle.filter { shared.contains(old[$0]) }
    let newPositions: [Int] = newMiddle.filter { shared.contains(new[$0]) }
    let oldCodes: [Int] = oldPositions.compactMap { codes[old[$0]] }
    let newCodes: [Int] = newPositions.compactMap { codes[new[$0]] }

    removed = Set(oldMiddle)
    inserted = Set(newMiddle)
    var start = Cursor(old: 0, new: 0)
    while start.old < oldCodes.count, start.new < newCodes.count {
      let search = Search(old: oldCodes[start.old...], new: newCodes[start.new...])
      for match in search.matches {
        removed.remove(oldPositions[start.old + match.old])
        inserted.remove(newPositions[start.new + match.new])
      }
      start.old += search.end.old
      start.new += search.end.new
    }
  }

  /// One search from the start of both runs. Its places count from there.
  private struct Search {
    /// Where the best path ends, which is the end of both runs unless the limit was reached.
    private(set) var end = Cursor(old: 0, new: 0)
    private let old: ArraySlice<Int>
    private let new: ArraySlice<Int>
    /// For each number of edits, and each number of removals among them, how far into the old run a path can come.
    private var reach: [[Int32]] = []

    init(old: ArraySlice<Int>, new: ArraySlice<Int>) {
      self.old = old
      self.new = new
      for edits in 0...editLimit {
        var row: [Int32] = Array(repeating: unreached, count: edits + 1)
        for removals in 0...edits {
          guard var cursor = lastEdit(edits: edits, removals: removals)?.cursor else { continue }
          while isMatch(cursor) {
            cursor.old += 1
            cursor.new += 1
          }
          row[removals] = Int32(cursor.old)
          if isBetter(cursor) { end = cursor }
        }
        reach.append(row)
        if end.old == old.count, end.new == new.count { break }
      }
    }

    /// The pairs of like steps on the best path.
    var matches: [Cursor] {
      var matches: [Cursor] = []
      guard var edits = reach.indices.first(where: { removals(toEndAfter: $0) != nil }),
        var removals = removals(toEndAfter: edits)
      else { return [] }
      while edits >= 0, let edit = lastEdit(edits: edits, removals: removals) {
        let count = Int(reach[edits][removals]) - edit.cursor.old
        matches += (0..<count).map { Cursor(old: edit.cursor.old + $0, new: edit.cursor.new + $0) }
        if edit.isRemoval { removals -= 1 }
        edits -= 1
      }
      return matches
    }

    /// How many of some number of edits are removals, if that many edits lead to the end.
    private func removals(toEndAfter edits: Int) -> Int? {
      let doubled: Int = edits + end.old - end.new
      guard doubled.isMultiple(of: 2), reach[edits].indices.contains(doubled / 2) else { return nil }
      return reach[edits][doubled / 2] == end.old ? doubled / 2 : nil
    }

    /// The furthest cursor just after the last of some edits, and which kind that edit is.
    private func lastEdit(edits: Int, removals: Int) -> (cursor: Cursor, isRemoval: Bool)? {
      guard edits > 0 else { return (Cursor(old: 0, new: 0), false) }
      let lead: Int = edits - 2 * removals
      let beforeInsertion = Int(removals < edits ? reach[edits - 1][removals] : unreached)
      let beforeRemoval = Int(removals > 0 ? reach[edits - 1][removals - 1] : unreached)
      let canInsert: Bool = beforeInsertion >= 0 && beforeInsertion + lead <= new.count
      let canRemove: Bool = beforeRemoval >= 0 && beforeRemoval < old.count
      if canRemove, !canInsert || beforeRemoval >= beforeInsertion {
        return (Cursor(old: beforeRemoval + 1, new: beforeRemoval + 1 + lead), true)
      }
      return canInsert ? (Cursor(old: beforeInsertion, new: beforeInsertion + lead), false) : nil
    }

    private func isMatch(_ cursor: Cursor) -> Bool {
      guard cursor.old < old.count, cursor.new < new.count else { return false }
      return old[old.startIndex + cursor.old] == new[new.startIndex + cursor.new]
    }

    /// Of two places as far along, the better leaves the rests of the runs nearer in length.
    private func isBetter(_ cursor: Cursor) -> Bool {
      func imbalance(_ cursor: Cursor) -> Int { abs((old.count - cursor.old) - (new.count - cursor.new)) }
      let gain: Int = cursor.old + cursor.new - end.old - end.new
      return gain == 0 ? imbalance(cursor) < imbalance(end) : gain > 0
    }
  }
}
