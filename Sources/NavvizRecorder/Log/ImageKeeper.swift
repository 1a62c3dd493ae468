import Foundation
import NavvizHeap
import NavvizTrace

/// Keeps the app's binaries beside the journal, since the tool looks up lines after a simulator's clone may have gone.
struct ImageKeeper {
  let journalFolder: String
  private var imageCount: Int = 0

  init(journalFolder: String) {
    self.journalFolder = journalFolder
  }

  /// If this fails, the tool still has the originals as a rule, and says so if it has not.
  mutating func keepNewImages() {
    guard imageCount != HeapReader.imageCount, FileManager.default.fileExists(atPath: journalFolder) else { return }
    imageCount = HeapReader.imageCount
    for image in HeapReader.appImagePaths { try? keep(image) }
  }

  private func keep(_ image: String) throws {
    let kept = URL(fileURLWithPath: "\(journalFolder)/\(JournalEntry.imagesFolder)\(image)")
    // What SwiftPM has built stays, and is not worth a copy.
    guard !image.contains("/.build/"), !FileManager.default.fileExists(atPath: kept.path) else { return }
    try FileManager.default.createDirectory(at: kept.deletingLastPathComponent(), withIntermediateDirectories: true)
    if link(image, kept.path) != 0 { try FileManager.default.copyItem(atPath: image, toPath: kept.path) }
  }
}
