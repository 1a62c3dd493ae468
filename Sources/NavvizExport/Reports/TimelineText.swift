import NavvizAnalysis
import NavvizTrace

extension TestPresentation {
  /// The timeline, and the tree and stacks at one step: by default the first leak's, or else the last that settled.
  package func text(at number: Int?, style: TerminalStyle = TerminalStyle()) -> String {
    let leaks = Dictionary(grouping: histories.compactMap(\.leak), by: \.step)
    let width = String(snapshots.count).count
    var lines = [
      "\(test.isRunningApp ? "Run" : "Test") \(style(test.name, .bold)): \(test.outcome.rawValue), \(counted(snapshots.count, "step"))",
      "",
    ]
    for snapshot in snapshots {
      let step: Step = snapshot.step
      let label = String(snapshot.number)
      let site: [TerminalStyle.Part] = step.site.map { [(" \($0)", .faint)] } ?? []
      lines += style.paragraph(
        [(step.summary + step.phase.remark, nil)] + site,
        after: "  \(String(repeating: " ", count: width - label.count))\(label)  ")
      for leak in leaks[snapshot.number] ?? [] {
        lines += style.paragraph([("LEAK \(leak.headline)", .red)], after: String(repeating: " ", count: width + 4))
      }
    }
    let settled = snapshots.last { $0.step.isSettled && !$0.roots.isEmpty }?.number
    guard let number = number ?? leaks.keys.min() ?? settled ?? snapshots.last?.number else { return lines[0] + "\n" }
    let snapshot = snapshots[number - 1]
    let leaked = Set(snapshot.leaks.map(\.leak.object))
    let children = Dictionary(grouping: snapshot.flows, by: \.parent)

    func add<Item>(_ items: [Item], indent: String, describe: (Item) -> (text: String, children: [Item])) {
      for (index, item) in items.enumerated() {
        let isLast: Bool = index == items.count - 1
        let (text, inner) = describe(item)
        lines.append(indent + (isLast ? "└─ " : "├─ ") + text)
        add(inner, indent: indent + (isLast ? "   " : "│  "), describe: describe)
      }
    }
    lines += ["", style("Coordinators at step \(number)", .bold)]
    add(children[nil] ?? [], indent: "") { flow in
      let state = flow.isFreed ? " (freed)" : flow.isInUse ? "" : " (no screen)"
      let mark = leaked.contains(flow.id) ? " " + style("LEAK", .red) : ""
      let reason = flow.isFreed ? nil : flow.isParentInferredFromOpener ? "opened, not held" : flow.parentEvidence?.text
      return (style(flow.id + state) + (reason.map { style("  \($0)", .faint) } ?? "") + mark, children[flow.id] ?? [])
    }
    lines += ["", style("Screens at step \(number), root first", .bold)]
    add(snapshot.roots.map { (role: "", controller: $0) }, indent: "") { role, controller in
      let reason = controller.ownerEvidence.map { " (\($0.text))" } ?? ""
      let owner = controller.owner.map { style("  \($0)\(reason)", .faint) } ?? ""
      let inner = controller.children.enumerated().map { index, child in
        (
          child.isHidden
            ? "hidden: "
            : controller.role != .container(.tabs) ? "" : index == controller.selected ? "selected tab: " : "tab: ",
          child
        )
      }
      let text =
        style(role + controller.id) + owner + (controller.id == snapshot.front ? style("  ON SCREEN", .bold) : "")
      return (text, inner + controller.presented.map { ("modal: ", $0) })
    }
    lines += ["", style("Why each is alive at step \(number)", .bold)]
    for history in histories {
      guard let status = history.status(at: number) else { continue }
      lines += style.paragraph([(history.id, nil), (status.text, .faint)], after: "  ")
    }
    return lines.joined(separator: "\n") + "\n"
  }
}
