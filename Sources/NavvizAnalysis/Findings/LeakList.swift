import NavvizJudge
import NavvizTrace

/// Turns what a judge has found into leaks, in the order of their steps. Each object gets the first kind that applies.
struct LeakList {
  private(set) var leaks: [Leak] = []
  /// What was overdue when its test ended, and then went by itself within its grace period.
  private(set) var releasedAfterTest: [LifecycleState] = []

  private let judge: Judge
  private let test: TestRecord
  private var replay: Replay { judge.replay }

  init(judge: Judge, census: HolderCensus, test: TestRecord) {
    self.judge = judge
    self.test = test
    addEarlyReleases()
    // A flow that a running app has shown again may have had a verdict each time.
    var seen: Set<LifecycleState> = []
    let culprits: [Culprit] = OrphanRule(survivors: judge.survivors, replay: replay).culprits + judge.retentions
    for culprit in culprits where judge.hasVerdict(culprit.state) {
      if seen.insert(culprit.state).inserted || !replay.isRunningApp { addSurvivor(culprit) }
    }
    let listed: Set<ObjectID> = Set(leaks.map(\.object))
    // Every flow seems unused if no screen was heard of.
    let piles: [Culprit] = replay.failedMechanisms.contains(.swizzles) ? [] : judge.growth.culprits
    leaks += piles.filter { !listed.contains($0.state.object.id) }.map { Leak($0, in: test) }
    guard !leaks.isEmpty else { return }

    leaks = leaks.enumerated().sorted { ($0.element.step, $0.offset) < ($1.element.step, $1.offset) }.map(\.element)
    let modules: Set<String> = appModules
    for index in leaks.indices {
      let entry: HolderCensus.Entry? = replay.graph[leaks[index].object].map { census[replay[$0]] }
      leaks[index].advise(by: entry ?? HolderCensus.Entry(), appModules: modules, source: test.source)
    }
  }

  /// The test's module, and the modules that declare its coordinators and screens.
  private var appModules: Set<String> {
    let declaring: [String] = replay.states.filter(\.isSubject).compactMap(\.object.module)
    return Set(declaring + [String(test.name.prefix { $0 != "." })]).subtracting(Hold.modulesOfNavigation)
  }

  private mutating func addEarlyReleases() {
    let rule: EarlyReleaseRule = judge.earlyReleases
    let judged: [EarlyReleaseRule.Release] = rule.results.filter { $0.isJudged || !replay.isRunningApp }
    let releases: [EarlyReleaseRule.Release] = judged + (test.outcome == .crashed ? rule.unsettled : [])
    let released: Set<LifecycleState> = Set(releases.map(\.state))
    for release in releases where !release.state.ancestors.contains(where: released.contains) {
      let pointer: ReplayedReference = release.pointers[0]
      let screenExit: Int? = replay[pointer.source].use.exit.flatMap { $0.step > release.step ? $0.step : nil }
      var leak = Leak(release.culprit, shownUntil: screenExit ?? test.steps.count + 1, in: test)
      leak.strength = pointer.strength
      leaks.append(leak)
    }
  }

  private mutating func addSurvivor(_ culprit: Culprit) {
    let state: LifecycleState = culprit.state
    let isAwaited: Bool = !state.object.hasHadGracePeriod && judge.endStep != nil
    if isAwaited, let freedStep = state.milestones.freedStep, freedStep > judge.endStep ?? .max {
      return releasedAfterTest.append(state)
    }
    var leak = Leak(culprit, in: test)
    leak.openingSite = leak.openingSite ?? state.object.formerHolder.flatMap { replay[$0].openingSite(in: test) }
    if let exit = judge.survivors[state]?.exit {
      if culprit.kind == .orphaned { leak.delegateChange = exit.delegateChange }
      leak.exitSource = exit.source
    }
    if leak.path.isEmpty { leak.unreadPaths = state.object.unreadPaths }
    // A later test may empty a global, or navigate in an app that tests share, and that mends nothing.
    let isInSharedPlace: Bool = culprit.outside?.kind == .global || culprit.holder != nil && !leak.isCycle
    leak.mayBeReleasedLater = isAwaited && state.object.isAlive && !isInSharedPlace
    leak.hasHadGracePeriod = state.object.hasHadGracePeriod
    leak.hasGone = !state.object.isAlive
    leaks.append(leak)
  }
}
