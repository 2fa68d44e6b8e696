#pragma once

#include "engine/platform/text_decoder.hpp"

#include <marionette/result.hpp>

#include <cstddef>
#include <cstdint>
#include <cstdio>
#include <filesystem>
#include <limits>
#include <memory>
#include <optional>
#include <string>
#include <string_view>

namespace marionette::formats {

inline constexpr std::size_t max_line_length = std::size_t{16}
                                               << 20; ///< In bytes. A UTF-16 file gets as many characters.
inline constexpr std::size_t max_text_file_size = std::size_t{64} << 20; ///< In bytes: read_text_file's default.

/// A limit that is a whole number of either unit: "64 MiB" or "2 GiB".
[[nodiscard]] std::string size_in_words(std::uintmax_t bytes);

/// `text` if it is UTF-8. Otherwise it is taken for Windows-1252, which holds Latin-1, and converted.
[[nodiscard]] std::string as_utf8(std::string text);

/// Streams the lines of a text file as UTF-8, in constant memory. The file may be UTF-8, Windows-1252, or UTF-16
/// with a byte order mark, and its lines may end in LF, CRLF or CR.
class LineReader {
public:
    /// The path `-` is standard input. A file of more than `max_size` bytes is refused, and so is a pipe once it has
    /// given that many.
    static Result<LineReader> open(const std::filesystem::path& path,
                                   std::uintmax_t max_size = std::numeric_limits<std::uintmax_t>::max());

    /// The next line without its ending, or nothing after the last. On a pipe, it waits for no more than that line.
    Result<std::optional<std::string>> next();

    /// Whether the line last read had an ending. One that lacks it is the file's last, and may have been cut short.
    [[nodiscard]] bool line_has_ending() const { return line_has_ending_; }

    /// What errors call the file.
    [[nodiscard]] const std::string& name() const { return name_; }

    /// `FILE:LINE: cause`, for the line last read.
    [[nodiscard]] Error error(std::string_view cause) const;

    /// Whether `next` failed at zeros that run to the file's end, as a power cut leaves them. It reads past them.
    [[nodiscard]] bool ends_in_zeros();

private:
    using File = std::unique_ptr<std::FILE, void (*)(std::FILE*)>;

    LineReader(File file, std::string name, std::size_t chunk_size, std::uintmax_t max_size)
        : file_(std::move(file)), name_(std::move(name)), chunk_size_(chunk_size), max_size_(max_size) {}
    void read_byte_order_mark();
    bool refill();

    File file_;
    std::string name_;
    std::size_t chunk_size_; ///< 1 for a pipe, where reading ahead would wait.
    std::uintmax_t max_size_;
    std::uintmax_t bytes_read_ = 0;
    std::string chunk_;
    std::size_t used_ = 0; ///< Of `chunk_`.
    std::size_t line_number_ = 0;
    std::optional<platform::TextDecoder> utf16_;
    std::string undecoded_;  ///< Bytes that were read, and are not yet in `chunk_`.
    std::string_view fault_; ///< Why nothing follows `chunk_`, if that is an error.
    bool after_carriage_return_ = false;
    bool line_has_ending_ = true;
};

/// All that a LineReader would give, with LF after every line.
Result<std::string> read_text_file(const std::filesystem::path& path, std::uintmax_t max_size = max_text_file_size);

} // namespace marionette::formats
