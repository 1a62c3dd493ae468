/// Something that keeps a value out of reflection's sight. The raw value is what `FieldHop.wrapper` says.
enum Wrapper: String {
  case mutex = "Mutex"
  case noncopyable
  case inlineArray = "InlineArray"
  case pack
  case managedBuffer = "ManagedBuffer"
  case pointer = "UnsafeMutablePointer"
}
