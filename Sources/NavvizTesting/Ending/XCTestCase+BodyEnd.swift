import Foundation
import NavvizHeap
import NavvizRecorder
import XCTest

// XCTest has no hook between a test's body and its teardown blocks, so each platform's is made here.

#if canImport(ObjectiveC)
  extension XCTestCase {
    private static let pendingWork: Locked<[ObjectIdentifier: @Sendable () -> Void]> = Locked([:])

    private static let installation: Void = {
      exchange("addTeardownBlock:", with: #selector(navvizAddTeardownBlock(_:)))
      exchange("addAsyncTeardownBlock:", with: #selector(navvizAddAsyncTeardownBlock(_:)))
    }()

    private static func exchange(_ name: String, with selector: Selector) {
      guard let original = class_getInstanceMethod(XCTestCase.self, sel_registerName(name)),
        let replacement = class_getInstanceMethod(XCTestCase.self, selector)
      else { return }
      method_exchangeImplementations(original, replacement)
    }

    /// Adds `work` as a teardown block after each that the test adds, so that it is the first to run.
    func runBeforeTeardownBlocks(_ work: @escaping @Sendable () -> Void) {
      Self.installation
      Self.pendingWork.withLock { $0 = [ObjectIdentifier(self): work] }
    }

    @objc private dynamic func navvizAddTeardownBlock(_ block: @escaping () -> Void) {
      navvizAddTeardownBlock(block)
      addPendingWork()
    }

    /// The block is only passed on, so its type does not matter.
    @objc private dynamic func navvizAddAsyncTeardownBlock(_ block: AnyObject) {
      navvizAddAsyncTeardownBlock(block)
      addPendingWork()
    }

    private func addPendingWork() {
      if let work = Self.pendingWork.withLock({ $0[ObjectIdentifier(self)] }) { navvizAddTeardownBlock(work) }
    }
  }
#else
  extension XCTestCase {
    /// A pointer to a bare closure would expect it in another representation than a stored property has.
    private struct StoredBody {
      var run: (XCTestCase) throws -> Void
    }

    /// Makes `work` the end of the closure that XCTest keeps as the test's body. If it keeps none, this does nothing.
    func runBeforeTeardownBlocks(_ work: @escaping @Sendable () -> Void) {
      // A write at a wrong offset would crash the test.
      guard !Recorder.shared.hasFailed(.fields) else { return }
      let name: String = "testClosure"
      let base: Mirror? = sequence(first: Mirror(reflecting: self), next: \.superclassMirror).first {
        $0.subjectType == XCTestCase.self
      }
      guard base?.descendant(name) is (XCTestCase) throws -> Void,
        let offset = HeapReader.offset(ofProperty: name, declaredBy: XCTestCase.self)
      else { return }
      let body = (Unmanaged.passUnretained(self).toOpaque() + offset).assumingMemoryBound(to: StoredBody.self)
      body.pointee.run = { [original = body.pointee] testCase in
        defer { work() }
        try original.run(testCase)
      }
    }
  }
#endif
