#pragma once

#include "engine/formats/io/json_lines.hpp"
#include "engine/formats/take/take.hpp"

namespace marionette::formats {

/// Whether `read_take` takes the file for motion capture, and not for JSON lines.
[[nodiscard]] bool is_clip_file(const std::filesystem::path& path);

/// Reads a take of JSON lines a part at a time. Errors throw a Failure.
class TakeReader {
public:
    explicit TakeReader(const std::filesystem::path& path, std::size_t most_lines = max_take_lines);

    /// Adds `count` more lines to `take`, which is the same one in each call. False if the file ended first.
    bool read_lines(std::size_t count, Take& take);

private:
    bool read_object(Json& line, Take& take);
    bool is_torn_end(const Error& error, const Take& take);

    LineReader lines_;
    std::size_t most_lines_;
    std::size_t moments_ = 0;
    bool is_at_start_ = true;
};

} // namespace marionette::formats
