import CNavvizHeap

/// Lets one walk at a time read each page of memory once, however many of its objects lie there.
final class PageCache {
  private let pages: OpaquePointer? = navviz_page_cache_create()

  deinit { navviz_page_cache_destroy(pages) }

  /// Serves a snapshot's reads during a walk. Nothing that an earlier walk has read is used.
  func serve(_ snapshot: OpaquePointer?, during walk: () -> Void) {
    navviz_snapshot_set_pages(snapshot, pages)
    walk()
    navviz_snapshot_set_pages(snapshot, nil)
  }
}
