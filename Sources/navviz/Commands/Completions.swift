extension Command {
  static let completions = Command(
    name: "completions", summary: "Print a completion script for bash, zsh or fish.", operands: "SHELL",
    operandCount: 1...1,
    details: """
      For bash or zsh, add `source <(navviz completions SHELL)` to its start-up file.
      For fish, add `navviz completions fish | source`.
      """,
    run: { invocation in
      let shell: String = invocation.operands[0]
      let scripts: [String: String] = ["bash": bashScript, "zsh": zshScript, "fish": fishScript]
      guard let script = scripts[shell] else {
        throw Failure(
          "there are no completions for \"\(shell)\". The shells are: \(scripts.keys.sorted().joined(separator: ", "))."
        )
      }
      try Console.write(script)
      return ExitStatus.clean
    })

  private static var commandNames: String { Tool.commands.map(\.name).joined(separator: " ") }

  /// The branches of a `case` on "command:previous word:current word", each setting `choices`.
  private static var branches: String {
    Tool.commands.flatMap { command in
      command.options.filter { !$0.choices.isEmpty }.map {
        "\(command.name):\($0.name):*) choices='\($0.choices.joined(separator: " "))' ;;"
      }
        + [
          "\(command.name):*:-*) choices='\((command.options.flatMap(\.spellings) + ["--help"]).joined(separator: " "))' ;;"
        ]
    }.map { "    \($0)\n" }.joined()
  }

  private static var bashScript: String {
    """
    _navviz() {
      local choices='' current="${COMP_WORDS[COMP_CWORD]}"
      case "${COMP_WORDS[1]}:${COMP_WORDS[COMP_CWORD - 1]}:$current" in
    \(branches)  esac
      if [ "$COMP_CWORD" -eq 1 ]; then choices='\(commandNames) --help --version'; fi
      COMPREPLY=($(compgen -W "$choices" -- "$current"))
    }
    complete -o default -F _navviz navviz

    """
  }

  private static var zshScript: String {
    """
    #compdef navviz
    _navviz() {
      local choices=''
      case "${words[2]}:${words[CURRENT - 1]}:${words[CURRENT]}" in
    \(branches)  esac
      if (( CURRENT == 2 )); then choices='\(commandNames) --help --version'; fi
      if [[ -n $choices ]]; then compadd -- ${=choices}; else _files; fi
    }
    if [[ $funcstack[1] == _navviz ]]; then _navviz "$@"; else compdef _navviz navviz; fi

    """
  }

  private static var fishScript: String {
    Tool.commands.flatMap { command in
      ["complete -c navviz -f -n __fish_use_subcommand -a \(command.name) -d \"\(command.summary)\""]
        + command.options.map { option in
          let value =
            option.value == nil
            ? "" : option.choices.isEmpty ? " -r" : " -x -a '\(option.choices.joined(separator: " "))'"
          let short = option.short.map { " -s \($0.dropFirst())" } ?? ""
          return
            "complete -c navviz -n '__fish_seen_subcommand_from \(command.name)' -l \(option.name.dropFirst(2))\(short)\(value)"
        }
    }.map { $0 + "\n" }.joined()
  }
}
