/// An object's type and its order of creation within its test, such as `ProfileCoordinator#2`.
package typealias ObjectID = String

/// One fact that a step changed. It is indirect because it is copied far more often than it is made.
package indirect enum Change: Equatable, Sendable {
  /// An object was first seen. Its qualified type has the module and the types around it.
  case new(ObjectID, role: Role, origin: Origin = .thisTest, qualifiedType: String? = nil)
  /// An object is a coordinator: as the app has stated, or else for a reason that navviz has found in its class.
  case track(ObjectID, name: String?, isReusable: Bool, reason: String? = nil)
  /// Methods of a class that is no coordinator made a screen and showed it.
  case uncounted(ObjectID, by: String)
  /// An object was freed, and with it every reference from it or to it.
  case free(ObjectID)
  case layout(ObjectID, ContainerState)
  /// The app stated a coordinator's parent, or took that back.
  case parent(ObjectID, ObjectID?)
  /// The app stated a screen's owner.
  case owner(ObjectID, ObjectID)
  /// A coordinator shows its screens in a container.
  case link(ObjectID, container: ObjectID)
  /// A screen will arrive in a container once a transition ends.
  case expect(ObjectID, container: ObjectID)
  case reference(Reference)
  case dereference(Reference)
  /// The coordinator that was involved with an object. If there are several, the call stack told only their type.
  case involvement(ObjectID, Involvement, [ObjectID])
  /// The heap was searched for what holds an object. What earlier searches found outside the app no longer counts.
  case searched(ObjectID)
  /// An object stayed alive for a whole grace period.
  case waited(ObjectID)
  /// An object was not searched for, since it was made and is held just as another that was.
  case twin(ObjectID, of: ObjectID)
  /// An object of a running app that had waited was freed, so long after it became overdue.
  case stayed(ObjectID, milliseconds: Int)
  case heldFromOutside(ObjectID, OutsideReference)
  /// A further reference holds an object, beside those that its holders' paths end in. The path starts at a recorded
  /// object, or else with an outside holder.
  case alsoHeld(ObjectID, by: ObjectID?, path: [Hop])
  /// What would be freed with an object, itself included and other recorded objects left out.
  case size(ObjectID, Footprint)
  /// A dependent was near a screen or a coordinator when that was freed. Its age is nil if that is not known.
  case dependency(ObjectID, of: ObjectID, age: DependentAge? = nil)
  /// A root is no test case, but an object whose initializer made the app's root coordinator.
  case builder(ObjectID)
  /// No controller of the test listens for appearance calls, which a stack outside a window does not get.
  case ignoresAppearance(ObjectID)
  /// Another screen arrived between the making of this one and its own arrival.
  case prepared(ObjectID)
  /// A screen may have pointed to a coordinator that was freed before that pointer could be read.
  case dangling(ObjectID, to: ObjectID)
  /// A coordinator is being freed, and Objective-C has cleared the weak references to it before they could be read.
  case zeroed(ObjectID)
  /// A controller is of a class of the system, and the app did not ask for it.
  case madeBySystem(ObjectID)
  /// UIKit refused to present a controller.
  case refused(ObjectID)
  /// A mock router has removed a screen, and has not called the completion that it saved for it.
  case uncalled(ObjectID)
  /// An object has said where it keeps its screens.
  case router(ObjectID, isMock: Bool)
  /// A window, a container or a screen is no object, but stands for some of a router's state.
  case state(ObjectID, of: ObjectID)
  /// Not all that an object holds was read: none of it if the path is empty, or else the place at that path.
  case unread(ObjectID, path: [Hop])
}

/// An amount of heap.
package struct Footprint: Equatable, Sendable {
  package var objects: Int
  package var bytes: Int

  package init(objects: Int, bytes: Int) {
    self.objects = objects
    self.bytes = bytes
  }
}

/// When a view model or the like was made, against the screen or the coordinator that held it.
package enum DependentAge: String, Sendable {
  /// The app had it while an earlier screen was in front.
  case older
  case newer
}

/// How a coordinator came to be near the making or the showing of an object.
package enum Involvement: String, CaseIterable, Sendable {
  /// Its method was the innermost of any coordinator's on the call stack when the object was made.
  case madeBy
  /// The same, when the screen was put into its container.
  case shownBy
  /// The method that made the screen had just made this coordinator, and had not stored it yet. For a screen that is
  /// a value: this coordinator was made as the value was written, and had no screen.
  case madeWith
  /// For a screen that is a value: the value holds this coordinator.
  case payload
  /// For a screen of an earlier test: this coordinator was made just before the screen first arrived.
  case shownAfter
}

extension ObjectID {
  /// The type of the object that this names.
  package var typeName: String { utf8.lastIndex(of: UInt8(ascii: "#")).map { String(self[..<$0]) } ?? self }
}
