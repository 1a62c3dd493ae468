import Foundation
import NavvizExport

extension Command {
  static let open = Command(
    name: "open", summary: "Open the viewer in a browser.", operands: "[DIR]", operandCount: 0...1,
    details: """
      DIR is a folder that record, render, merge or diff wrote. The default is
      \(OutputFolder.defaultPath). The BROWSER variable names a program to use in place of the system's.
      """,
    run: { invocation in
      let argument = invocation.operands.first ?? OutputFolder.defaultPath
      let isFile = Files.exists(argument) && !Files.isFolder(argument)
      let folder = isFile ? URL(fileURLWithPath: argument).deletingLastPathComponent().path : argument
      let page = URL(fileURLWithPath: Files.join(folder, Site.pageName)).path
      guard Files.exists(page) else {
        throw Failure("there is no viewer in \(folder). Write one with `navviz record` or `navviz render`.")
      }
      let browser: String = Browser.program
      guard (try? Subprocess.run([browser, page])) == 0 else {
        throw Failure("\(browser) could not open a browser. Open \(page) yourself, or set BROWSER.")
      }
      return ExitStatus.clean
    })
}
