/// Gives each type of coordinator one colour, in the pictures of every test and in the flow map.
package struct Palette {
  private var numbers: [String: Int]

  /// Types that follow one another get different colours.
  package init(types: [String]) {
    numbers = Dictionary(zip(types, 0...)) { first, _ in first }
  }

  /// The same colours, and further ones for the types that are new.
  func adding(_ types: [String]) -> Palette {
    var palette: Palette = self
    for type in types where palette.numbers[type] == nil { palette.numbers[type] = palette.numbers.count }
    return palette
  }

  func color(ofType type: String?) -> Color {
    type.flatMap { numbers[$0] }.map { Color.owners[$0 % Color.owners.count] } ?? .white
  }
}
