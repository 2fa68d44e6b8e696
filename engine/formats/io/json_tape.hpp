#pragma once

#include <cstdint>
#include <deque>
#include <filesystem>
#include <string>

namespace marionette::formats {

/// The values of a JSON file, in the order that they are written, at 16 bytes each. A tree of nlohmann::json takes four
/// times the memory for a long clip, and up to forty times the size of a damaged file.
struct JsonTape {
    enum class Kind : std::uint32_t { null, flag, number, text, list, object };

    /// What a list or an object holds follows it.
    struct Node {
        double value = 0;        ///< A number, 0 or 1, an index into `texts`, or how many values this holds.
        std::uint32_t after = 0; ///< The first node that is not inside this one.
        std::uint32_t name : 28; ///< An index into `texts`, for a member of an object.
        Kind kind : 4;
    };

    std::deque<Node> nodes;
    std::deque<std::string> texts; ///< Each only once.
};

/// Reads a file of JSON, in which comments are allowed. Throws a Failure that names the file and the line.
[[nodiscard]] JsonTape read_json_tape(const std::filesystem::path& path);

/// The same for strict JSON in memory, which may be nested `max_depth` deep. Its Failure names no file.
[[nodiscard]] JsonTape parse_json_tape(std::string_view json, std::size_t max_depth);

} // namespace marionette::formats
