import CNavvizHooks
import Foundation
import Testing

@testable import NavvizRecorder

@MainActor
struct RouterCallsTests {
  private final class Flow {}

  @Test(arguments: [false, true]) func onlyAStepOfTheMainThreadHidesWhoReadItsRouter(isOnMainThread: Bool) {
    nonisolated(unsafe) let calls = RouterCalls()
    let (objects, flow) = (ObjectIndex(), Flow())
    let tracked = objects.addUnattributed(flow, role: .coordinator, as: nil)
    var call = NavvizHookCall()
    call.kind = .act
    call.subject = UnsafeRawPointer(Unmanaged.passUnretained(flow).toOpaque())
    calls.receive(call, objects: objects)

    if isOnMainThread {
      calls.forgetNextActor()
    } else {
      let done = DispatchSemaphore(value: 0)
      Thread.detachNewThread {
        calls.forgetNextActor()
        done.signal()
      }
      done.wait()
    }

    call.kind = .enterCall
    calls.receive(call, objects: objects)
    #expect(calls.actor === (isOnMainThread ? nil : tracked))
    withExtendedLifetime(flow) {}
  }
}
