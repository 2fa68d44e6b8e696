#pragma once

#include <map>
#include <string>
#include <string_view>
#include <vector>

namespace marionette::formats {

/// The result of a quick scan of JSON text, which need not be valid.
struct JsonOutline {
    int depth = 0; ///< Of its deepest nesting.
    /// For each list in the top object, the line on which each of its objects starts.
    std::map<std::string, std::vector<int>, std::less<>> lines;
};

[[nodiscard]] JsonOutline outline_of(std::string_view json);

} // namespace marionette::formats
