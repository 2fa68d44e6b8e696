#pragma once

#include "engine/formats/io/json_lines.hpp"
#include "engine/platform/output_file.hpp"

#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include <algorithm>

namespace marionette::formats {

/// Reads a small file of JSON. `interpret` is given the value and a string, which it keeps set to the key that it is
/// reading; its error then gets the file's name and that key's line.
template <typename Value, typename Interpret>
Result<Value> read_json_file(const std::filesystem::path& path, Interpret interpret) try {
    const std::string text = read_text_file(path).or_throw();
    std::string key;
    Result<Value> value = interpret(parse_json_file(text, path.string()), key);
    if (value) {
        return value;
    }
    const std::size_t at = text.find('"' + key + '"');
    const std::string_view before = std::string_view(text).substr(0, at == std::string::npos ? 0 : at);
    return Error{fmt::format("{}:{}: {}", path.string(), 1 + std::count(before.begin(), before.end(), '\n'),
                             value.error().message)};
} catch (const Failure& fault) {
    return Error{fault.what()};
}

/// Makes the folder if need be. A file that was there is replaced whole or not at all.
inline Status write_json_file(const std::filesystem::path& path, const std::string& json) try {
    std::error_code reported_by_the_write;
    std::filesystem::create_directories(path.parent_path(), reported_by_the_write);
    platform::OutputFile file(path);
    file.write(json + "\n");
    file.publish();
    return success;
} catch (const Failure& fault) {
    return Error{fault.what()};
}

} // namespace marionette::formats
