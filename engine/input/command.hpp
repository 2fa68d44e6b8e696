#pragma once

#include <string>
#include <variant>
#include <vector>

namespace marionette::inline input {

using CommandValue = std::variant<std::monostate, bool, double, std::string, std::vector<double>>;

/// What a control or a key asks for, such as `{"solver", "ccd"}`. Recordings keep these, so a name never changes its
/// meaning. docs/takes.md lists them.
struct Command {
    std::string name;
    CommandValue value;
};

} // namespace marionette::inline input
