#include "app/cli/reference/reference.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

namespace marionette::cli {
namespace {

/// One word for any of the three shells, with a backslash before each of `special`.
std::string shell_word(std::string_view text, std::string_view special = "") {
    std::string word = "'";
    for (const char letter : text) {
        word += special.find(letter) == std::string_view::npos ? "" : "\\";
        word += letter == '\'' ? std::string(R"('\'')") : std::string(1, letter);
    }
    return word + "'";
}

std::string names_of(const Commands& commands, std::string_view between, std::string_view except = "") {
    std::vector<std::string_view> names;
    for (const Command& command : commands) {
        if (command.name != except) {
            names.emplace_back(command.name);
        }
    }
    return fmt::format("{}", fmt::join(names, between));
}

std::string bash_cases(const Command& command) {
    std::string cases;
    std::string flags;
    std::string operands = "files=1";
    for (const Argument& argument : command.arguments) {
        const std::string offer = fmt::format("words='{}'", fmt::join(argument.choices, " "));
        if (argument.flags.empty() && !argument.choices.empty()) {
            operands = offer;
        }
        for (const std::string& flag : argument.flags) {
            flags += flag + " ";
            if (!argument.value.empty()) {
                cases += fmt::format("    '{} {} '*) {} ;;\n", command.name, flag,
                                     argument.takes_file() ? "files=1" : offer);
            }
        }
    }
    return cases +
           fmt::format("    '{0} '*' -'*) words='{1}--help' ;;\n    '{0} '*) {2} ;;\n", command.name, flags, operands);
}

std::string zsh_specs(const Command& command) {
    std::string specs;
    for (const Argument& argument : command.arguments) {
        const std::string action = argument.takes_file()      ? "_files"
                                   : argument.choices.empty() ? " "
                                                              : fmt::format("({})", fmt::join(argument.choices, " "));
        const std::string value = argument.value.empty() ? "" : shell_word(":" + argument.value + ":" + action);
        if (argument.flags.empty()) {
            specs += fmt::format(" \\\n      {}{}", argument.required ? "" : ":", value);
        }
        for (const std::string& flag : argument.flags) {
            specs += fmt::format(" \\\n      '*{}['{}']'{}", flag, shell_word(argument.help, "[]"), value);
        }
    }
    return specs;
}

} // namespace

std::string bash_completion(const Commands& commands) {
    std::string cases;
    for (const Command& command : commands) {
        cases += bash_cases(command);
    }
    return fmt::format(R"sh(_marionette() {{
  local word=${{COMP_WORDS[COMP_CWORD]}} command={0} words='' files=''
  case $COMP_CWORD:${{COMP_WORDS[1]}} in
    1:*) ;;
    *:{1}) command=${{COMP_WORDS[1]}} ;;
  esac
  case "$command ${{COMP_WORDS[COMP_CWORD - 1]}} ${{word:0:1}}" in
{2}  esac
  ((COMP_CWORD == 1)) && words+=' {3} --version'
  mapfile -t COMPREPLY < <(compgen -W "$words" -- "$word"; [[ $files ]] && compgen -f -- "$word")
}}
complete -o filenames -F _marionette marionette
)sh",
                       commands.front().name, names_of(commands, "|*:"), cases, names_of(commands, " "));
}

std::string zsh_completion(const Commands& commands) {
    std::string listed;
    std::string cases;
    for (const Command& command : commands) {
        listed += "  " + shell_word(command.name + ":" + command.summary) + "\n";
        cases += fmt::format("  {})\n    _arguments -S --help{} ;;\n", command.name, zsh_specs(command));
    }
    return fmt::format(R"sh(#compdef marionette
local command={0}
local -a known=(
{1})
if ((CURRENT == 2)); then
  _describe command known
elif [[ $words[2] == ({2}) ]]; then
  command=$words[2]
  shift words
  ((CURRENT--))
fi
case $command in
{3}esac
)sh",
                       commands.front().name, listed, names_of(commands, "|"), cases);
}

std::string fish_completion(const Commands& commands) {
    std::string script;
    for (const Command& command : commands) {
        script += fmt::format("complete -c marionette -n 'test (count (commandline -opc)) = 1' -a {} -d {}\n",
                              command.name, shell_word(command.summary));
        const std::string condition = &command == &commands.front()
                                          ? "not __fish_seen_subcommand_from " + names_of(commands, " ", command.name)
                                          : "__fish_seen_subcommand_from " + command.name;
        for (const Argument& argument : command.arguments) {
            std::string line;
            for (const std::string& flag : argument.flags) {
                line += flag.starts_with("--") ? " -l " + flag.substr(2) : " -s " + flag.substr(1);
            }
            if (!argument.flags.empty() && !argument.value.empty()) {
                line += argument.takes_file() ? " -r" : " -x";
            }
            if (!argument.choices.empty()) {
                line += fmt::format(" -a '{}'", fmt::join(argument.choices, " "));
            }
            if (!line.empty()) {
                script +=
                    fmt::format("complete -c marionette -n '{}'{} -d {}\n", condition, line, shell_word(argument.help));
            }
        }
    }
    return script;
}

} // namespace marionette::cli
