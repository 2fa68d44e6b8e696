#include "engine/formats/gltf/json_outline.hpp"

#include <algorithm>

namespace marionette::formats {

JsonOutline outline_of(std::string_view json) {
    JsonOutline outline;
    std::string_view key;
    int line = 1;
    int depth = 0;
    for (std::size_t at = 0; at < json.size(); ++at) {
        const char letter = json[at];
        if (letter == '"') {
            const std::size_t start = ++at;
            while (at < json.size() && json[at] != '"') {
                at += json[at] == '\\' ? 2 : 1;
            }
            key = depth == 1 ? json.substr(start, at - start) : key;
        } else if (letter == '[' || letter == '{') {
            if (letter == '{' && depth == 2) {
                outline.lines[std::string(key)].push_back(line);
            }
            outline.depth = std::max(outline.depth, ++depth);
        } else if (letter == ']' || letter == '}') {
            --depth;
        } else if (letter == '\n' || (letter == '\r' && !json.substr(at).starts_with("\r\n"))) {
            ++line;
        }
    }
    return outline;
}

} // namespace marionette::formats
