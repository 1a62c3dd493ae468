import Foundation

/// One test that goes from screen to screen, each of its own coordinator, and adds an edge to the map at every step.
private func meshTrace(screens: Int, edges: Int) -> [String: Any] {
  var changes: [[String: Any]] = [
    ["op": "new", "id": "Window#1", "kind": "window"], ["op": "new", "id": "Stack#1", "kind": "stack"],
    ["op": "layout", "id": "Window#1", "children": ["Stack#1"]],
  ]
  for number in 0..<screens {
    changes.append(["op": "new", "id": "Flow\(number)#1", "kind": "object"])
    changes.append(["op": "track", "id": "Flow\(number)#1"])
    changes.append(["op": "new", "id": "Screen\(number)#1", "kind": "screen"])
    changes.append(["op": "owner", "id": "Screen\(number)#1", "to": "Flow\(number)#1"])
  }
  var steps: [[String: Any]] = [["action": "create", "changes": changes]]
  // Each round visits every screen, with a stride that shares no factor with 150, so no move repeats.
  let strides: [Int] = [1, 7, 11, 13, 17, 19, 23]
  var screen: Int = 0
  for move in 0...edges {
    let layout: [String: Any] = ["op": "layout", "id": "Stack#1", "children": ["Screen\(screen)#1"]]
    steps.append(["action": "push", "subject": "Screen\(screen)#1", "settled": true, "changes": [layout]])
    screen = (screen + strides[move / screens % strides.count]) % screens
  }
  let test: [String: Any] = ["name": "mesh", "outcome": "passed", "steps": steps]
  return ["format": "navviz-trace", "version": 1, "tests": [test]]
}

/// Times the map alone, as `dot` lays it out, and a whole `render`, which has a picture for each move too.
func drawingFlowMap() {
  let limit: Double = 5
  let trace: String = "\(work)/mesh.json"
  let data: Data? = try? JSONSerialization.data(withJSONObject: meshTrace(screens: 150, edges: 1_000))
  precondition(FileManager.default.createFile(atPath: trace, contents: data))
  let whole: Cost = fresh("rm -rf \(work)/mesh", "\(navviz) render \(trace) -o \(work)/mesh")
  run("\(navviz) render \(trace) --format dot -o \(work)/mesh")
  let map: Cost = run("dot -Tsvg \(work)/mesh/flows.dot")
  report(
    "The flow map of 150 screens and 1,000 edges, against 5 s", map.seconds / limit, atMost: 1,
    detail: String(format: "%.3f s, and %.3f s for `render` with every step", map.seconds, whole.seconds))
}
