/// A trace as `JSONDecoder` alone reads it: synthesised decoding, and nothing done with the result.
struct PlainTrace: Decodable {
  struct Test: Decodable {
    let name: String
    let outcome: String
    let steps: [Step]
  }

  struct Step: Decodable {
    let action: String
    let subject: String?
    let gesture: String?
    let file: String?
    let line: Int?
    let settled: Bool?
    let changes: [Change]
  }

  struct Change: Decodable {
    let op: String
    let id: String
    let to: String?
    let kind: String?
    let children: [String]?
    let strength: String?
    let path: [Hop]?
  }

  struct Hop: Decodable {
    let type: String
    let field: String?
    let `in`: String?
  }

  let tests: [Test]
}
