import Foundation
import TestSupport
import Testing

@testable import navviz

struct SymbolToolTests {
  /// The stand-in refuses as many arguments as make Apple's `Process` raise an exception.
  @Test func atosIsAskedForAnyNumberOfAddresses() throws {
    let scratch = try Scratch()
    try scratch.write(
      #"""
      #!/bin/sh
      [ $# -lt 4096 ] || exit 1
      shift 5
      for address; do echo "f() (in App) (/App/Flow.swift:$((address - 0x100000000)))"; done
      """#, to: "atos")
    try FileManager.default.setAttributes([.posixPermissions: 0o755], ofItemAtPath: scratch["atos"])
    let sites = try SymbolTool.atos.sites(at: Array(1...10_000), in: "App", program: scratch["atos"])
    #expect(sites.map { $0?.line } == Array(1...10_000))
  }
}
