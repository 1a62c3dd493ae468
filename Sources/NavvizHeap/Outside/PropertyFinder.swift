import CNavvizHeap
import Foundation

/// Finds the property in which a target keeps the task, timer, token, work item or continuation that holds it.
struct PropertyFinder {
  /// Enough to get from a set of tasks, or from a stream's continuation, to the task.
  private static let depthLimit: Int = 3
  private static let sizeLimit: Int = 1_024
  /// These lead to every piece of work that they have, and are no handle on any one.
  private static let schedulers: Set<String> = ["DispatchQueue", "OperationQueue", "RunLoop", "NotificationCenter"]

  let search: BackwardSearch
  let target: HeapNode

  func property(for root: HeapNode, steps: [Routes.Step]) -> String? {
    switch root.kind {
    case .suspendedTask, .timer:
      return properties(leadingTo: { $0.address == root.address }, throughUntypedMemory: false).first
    case .dispatch:
      let work: Set<UInt> = Set([root.address] + steps.map(\.destination).filter { $0.type == nil }.map(\.address))
      return properties(leadingTo: { work.contains($0.address) }, throughUntypedMemory: true).first
    case .observer where root.type == nil:
      return properties(leadingTo: { $0.address == root.address }, throughUntypedMemory: false).first
    case .observer:
      // On Linux a token has only a number for its observer, so one of several cannot be chosen.
      let names: [String] = properties(leadingTo: Self.isObserverToken, throughUntypedMemory: false)
      return names.count == 1 ? names.first : nil
    default:
      return nil
    }
  }

  private static func isObserverToken(_ node: HeapNode) -> Bool {
    guard let type: Metadata = node.type, type.kind == .class else { return false }
    return type.author == .system && type.baseName.hasSuffix("ObserverToken")
  }

  /// The nearest come first: a task's own handle can cancel it, and a stream that it waits on cannot.
  private func properties(leadingTo isWanted: (HeapNode) -> Bool, throughUntypedMemory: Bool) -> [String] {
    guard let type: Metadata = target.type, type.kind == .class else { return [] }
    let fields: [StoredField] = search.untypedWords.fields(of: type)
    let ends: [Int] = fields.dropFirst().map(\.offset) + [navviz_instance_size(type.address)]
    let matches: [(name: String, depth: Int)] = zip(fields, ends).compactMap { field, end in
      let size: Int = min(max(end - field.offset, Memory.wordSize), Self.sizeLimit)
      guard field.offset % Memory.wordSize == 0, let name: String = field.hop.field else { return nil }
      var level: [HeapNode] = nodes(at: target.address + UInt(field.offset), size: size)
      for depth in 0..<Self.depthLimit {
        if level.contains(where: isWanted) { return (name, depth) }
        level = level.prefix(HeapIndex.pointerLimit).filter { isPartOfHandle($0, throughUntypedMemory) }.flatMap(
          contents)
      }
      return level.contains(where: isWanted) ? (name, Self.depthLimit) : nil
    }
    return matches.sorted { $0.depth < $1.depth }.map(\.name)
  }

  /// Whether a node is the system's own wrapper or collection. What an app's object has is not the target's property.
  private func isPartOfHandle(_ node: HeapNode, _ includesUntypedMemory: Bool) -> Bool {
    guard let type: Metadata = node.type else { return includesUntypedMemory && !node.isTask && !node.isIgnored }
    return type.kind == .class && !node.isRoot && type.author == .system
      && !type.lineage.contains { Self.schedulers.contains($0.baseName) }
  }

  private func contents(of node: HeapNode) -> [HeapNode] {
    guard let block: NavvizBlock = search.requireIndex()?.block(around: node.address), block.start == node.address
    else { return [] }
    return nodes(at: block.start, size: min(block.size, Self.sizeLimit))
  }

  private func nodes(at address: UInt, size: Int) -> [HeapNode] {
    Memory.checkedWords(address, size: size).filter(Memory.mayBeAddress).map { word in
      let node: HeapNode = search.graph.node(at: navviz_address_in(word))
      search.classify(node)
      return node
    }
  }
}
