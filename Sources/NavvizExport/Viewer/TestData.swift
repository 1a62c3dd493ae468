import NavvizAnalysis
import NavvizTrace

/// What the viewer loads for one test: its steps, the lives of its objects, and what holds what.
struct TestData {
  typealias Script = (name: String, bytes: [UInt8])

  struct Step {
    let text: String
    let site: String?
    let stack: Int?
    /// The number of the step under which the list folds this one.
    let under: Int?
    let user: Bool
    let backOut: Bool
    /// In a diff, the one build that has this step.
    let only: String?
  }

  struct Frame {
    let name: String
    let site: String?
  }

  struct Life {
    struct Event {
      let step: Int
      let text: String
      let reason: String?
    }

    struct Leak {
      let step: Int
      let kind: String
      let path: String
      let fix: String
      let site: String?
    }

    let id: ObjectID
    let coordinator: Bool
    let first: Int
    let freed: Int?
    let events: [Event]
    let statuses: [Event]
    let leak: Leak?
  }

  struct Holding {
    let position: Int
    let from: ObjectID?
    let to: ObjectID
    let path: String
    let strength: String?
    let first: Int
    let end: Int?
  }

  /// The number of the first of the steps. A running test comes in parts, each with what has changed in its steps.
  private(set) var first: Int
  private(set) var steps: [Step]
  let stacks: [[Frame]]
  private(set) var objects: [Life]
  private(set) var holdings: [Holding]
  /// The number of files that the data comes in, if there are several.
  private(set) var files: Int?
  /// The ranges of steps that were drawn. A later one replaces an earlier.
  var pictures: [PictureRegions] = []

  /// Describes a test. In a diff, the story is the candidate's and its steps are renumbered as the frames are.
  init(story: TestPresentation, frames: DiffFrames? = nil, steps part: ArraySlice<NavvizTrace.Step>? = nil) {
    let first: Int = (part?.startIndex ?? 0) + 1
    self.first = first
    let numbers: [Int]? = frames?.frameNumbers(of: \.new, stepCount: story.test.steps.count)
    func frame(_ step: Int) -> Int { numbers?[step - 1] ?? step }
    let shown: [NavvizTrace.Step] = frames?.beats.map(\.step) ?? part.map(Array.init) ?? story.test.steps
    steps = zip(shown.indices, shown.foldedUnder).map { index, head in
      let step: NavvizTrace.Step = shown[index]
      let side: String? = frames?.beats[index].side
      let isCandidates: Bool = frames.map { $0.beats[index].row.new != nil } ?? true
      return Step(
        text: step.summary, site: step.site?.description, stack: isCandidates ? step.stack : nil,
        under: side != nil ? nil : head.map { $0 + first }, user: step.gesture != nil,
        backOut: step.phase == .backOut, only: side)
    }
    stacks = story.test.stacks.map { $0.map { Frame(name: $0.function, site: $0.site?.description) } }
    objects = story.histories.map { life in
      Life(
        id: life.id, coordinator: life.isCoordinator, first: frame(life.firstStep),
        freed: life.freedStep.map(frame),
        events: life.events.map { Life.Event(step: frame($0.step), text: $0.text, reason: $0.reason) },
        statuses: life.statuses.map { Life.Event(step: frame($0.step), text: $0.status.text, reason: nil) },
        leak: life.leak.map {
          Life.Leak(
            step: frame($0.step), kind: $0.kind.rawValue, path: $0.pathText, fix: $0.fix, site: $0.site?.description)
        })
    }
    holdings = story.holdings.map {
      Holding(
        position: $0.position, from: $0.holder, to: $0.target, path: $0.path,
        strength: $0.strength == .strong ? nil : $0.strength.rawValue,
        first: frame($0.firstStep), end: $0.endStep.map(frame))
    }
  }

  /// The data in pieces of a file each, since a browser needs many times a script's size to parse it.
  private var pieces: [TestData] {
    let size: Int = 2_000
    let count: Int = (max(steps.count, objects.count, holdings.count) + size - 1) / size
    guard count > 1 else { return [self] }
    return (0..<count).map { number in
      var piece: TestData = self
      piece.first = first + min(number * size, steps.count)
      piece.steps = Array(steps.dropFirst(number * size).prefix(size))
      piece.objects = Array(objects.dropFirst(number * size).prefix(size))
      piece.holdings = Array(holdings.dropFirst(number * size).prefix(size))
      piece.files = count
      if number > 0 { piece.pictures = [] }
      return piece
    }
  }

  /// The scripts that hand it to the viewer, by their names.
  func scripts(named name: String) throws -> [Script] {
    try pieces.enumerated().map { number, piece in
      let pieceName: String = number == 0 ? name : "more\(number)-\(name)"
      return (pieceName, try "navvizLoaded(\"\(pieceName)\", ".utf8 + piece.json() + ");\n".utf8)
    }
  }
}
