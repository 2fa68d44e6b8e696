#pragma once

#include "engine/formats/io/json_lines.hpp"

#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include <algorithm>

namespace marionette::formats {

/// Reads a small file of JSON. `interpret` is given the value and a string, which it keeps set to the key that it is
/// reading; its error then gets the file's name and that key's line.
template <typename Value, typename Interpret>
Result<Value> read_json_file(const std::filesystem::path& path, Interpret interpret) {
    const Result<std::string> text = read_text_file(path);
    if (!text) {
        return text.error();
    }
    const Result<Json> object = parse_json_file(*text, path.string());
    if (!object) {
        return object.error();
    }
    std::string key;
    Result<Value> value = interpret(*object, key);
    if (value) {
        return value;
    }
    const std::size_t at = text->find('"' + key + '"');
    const std::string_view before = std::string_view(*text).substr(0, at == std::string::npos ? 0 : at);
    return Error{fmt::format("{}:{}: {}", path.string(), 1 + std::count(before.begin(), before.end(), '\n'),
                             value.error().message)};
}

} // namespace marionette::formats
