import NavvizRecorder
import NavvizTrace
import Testing

/// Gives every Swift Testing test the trait, as Swift Testing discovers it.
enum DefaultTrait {
  /// Laid out as Swift Testing's private `Test.Generator`.
  private struct Generator {
    var make: @Sendable () async -> Test
  }

  static func install() {
    let configuration: RecorderConfiguration = Recorder.shared.configuration
    guard configuration.recordsEveryTest else { return }
    let check = MechanismCheck(.trait) {
      !configuration.disabledHooks.contains(.trait) && RuntimeHooks.seeTest { DefaultTrait.storeNothing() }
    }
    Recorder.shared.record(check)
    guard check.passed else { return }
    RuntimeHooks.wrapTests { DefaultTrait.wrap($0.assumingMemoryBound(to: Generator.self)) }
  }

  /// Makes the call that `@Test` expands to. Swift Testing stores nothing when it is asked for another type.
  private static func storeNothing() {
    var (storage, wrongType): ((Int, Int), Any.Type) = ((0, 0), Int.self)
    _ = Test.__store({ preconditionFailure("This test is never made.") }, into: &storage, asTypeAt: &wrongType)
  }

  private static func wrap(_ generator: UnsafeMutablePointer<Generator>) {
    generator.pointee.make = { [original = generator.pointee] in
      var test: Test = await original.make()
      if !test.isSuite { test.traits.insert(.navviz, at: 0) }
      return test
    }
  }
}
