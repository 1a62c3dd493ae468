import NavvizTrace

/// Where each coordinator and screen is in a range of a test's pictures, so that the viewer can lay buttons over them.
struct PictureRegions: Encodable {
  private enum CodingKeys: CodingKey { case first, last, width, height, regions }

  /// An object mostly stays where it is, so a place is stored once, with the pictures that it holds for.
  private struct Region: Encodable {
    let id: ObjectID
    let box: [Int]
    let first: Int
    var last: Int
  }

  private struct RegionKey: Hashable {
    let id: ObjectID
    let rect: Rect
  }

  private var first: Int?
  private var last: Int = 0
  private var width: Int = 0
  private var height: Int = 0
  private var regions: [Region] = []
  private var latestRegions: [RegionKey: Int] = [:]

  mutating func add(_ drawing: Drawing, number: Int) {
    first = first ?? number
    last = number
    width = drawing.width
    height = drawing.height
    for (id, rect) in drawing.regions {
      let place = RegionKey(id: id, rect: rect)
      if let index = latestRegions[place], regions[index].last >= number - 1 {
        regions[index].last = number
      } else {
        latestRegions[place] = regions.count
        regions.append(Region(id: id, box: [rect.x, rect.y, rect.width, rect.height], first: number, last: number))
      }
    }
  }
}
