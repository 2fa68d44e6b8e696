#include "engine/formats/io/text_file.hpp"

#include <fmt/format.h>

#include <cerrno>
#include <cstring>

namespace marionette::formats {
namespace {

constexpr int not_text = 0;
constexpr char16_t byte_order_mark = 0xFEFF;
constexpr std::string_view utf8_byte_order_mark = "\xEF\xBB\xBF";

/// Nothing for half a surrogate pair. A path is the one converter in the standard library that is not deprecated.
std::optional<std::string> to_utf8(const std::u16string& text) {
    try {
        const std::u8string converted = std::filesystem::path(text).u8string();
        return std::string(converted.begin(), converted.end());
    } catch (const std::system_error&) {
        return std::nullopt;
    }
}

bool is_utf8(std::string_view text) {
    unsigned char bits = 0;
    for (const char byte : text) {
        bits |= static_cast<unsigned char>(byte);
    }
    try {
        return bits < 0x80 || !std::filesystem::path(std::u8string(text.begin(), text.end())).u32string().empty();
    } catch (const std::system_error&) {
        return false;
    }
}

} // namespace

std::string as_utf8(std::string text) {
    if (is_utf8(text)) {
        return text;
    }
    constexpr std::u16string_view from_0x80 = u"€\uFFFD‚ƒ„…†‡ˆ‰Š‹Œ\uFFFDŽ\uFFFD\uFFFD‘’“”•–—˜™š›œ\uFFFDžŸ";
    std::u16string units;
    for (const char byte : text) {
        const char16_t code = static_cast<unsigned char>(byte); // The rest have the numbers that Unicode gives them.
        units.push_back(code >= 0x80 && code < 0xA0 ? from_0x80[code - 0x80] : code);
    }
    return to_utf8(units).value_or(std::move(text));
}

Result<LineReader> LineReader::open(const std::filesystem::path& path) {
    if (path == "-") {
        return LineReader(File(stdin, [](std::FILE*) {}), "standard input", 1);
    }
    const std::string name = path.string();
    std::error_code ignored;
    if (std::filesystem::is_directory(path, ignored)) {
        return Error{fmt::format("{}: this is a folder, not a file", name)};
    }
    File file(std::fopen(name.c_str(), "rb"), [](std::FILE* opened) { std::fclose(opened); });
    if (!file) {
        return Error{errno == ENOENT ? fmt::format("{}: no such file", name)
                                     : fmt::format("{}: cannot open the file: {}", name, std::strerror(errno))};
    }
    constexpr std::size_t chunk_size = 1 << 16;
    return LineReader(std::move(file), name, std::filesystem::is_regular_file(path, ignored) ? chunk_size : 1);
}

Result<std::optional<std::string>> LineReader::next() {
    ++line_number_;
    if (std::optional<std::string> line = buffered_line()) {
        return std::optional(as_utf8(std::move(*line)));
    }
    int unit = encoding_ == Encoding::undecided ? first_code_unit() : next_code_unit();
    // The LF of a CRLF is dropped here, since looking for it after the CR would stall a pipe.
    if (after_carriage_return_ && unit == '\n') {
        unit = next_code_unit();
    }
    std::u16string units;
    for (; unit != EOF && unit != '\n' && unit != '\r'; unit = next_code_unit()) {
        if (unit == not_text) {
            return error("this is not text; if it should be, save it as UTF-8");
        }
        if (units.size() == max_line_length) {
            return error(fmt::format("the line is longer than the limit of {} MiB", max_line_length >> 20));
        }
        units.push_back(static_cast<char16_t>(unit));
    }
    after_carriage_return_ = unit == '\r';
    if (std::ferror(file_.get()) != 0) {
        return error(fmt::format("cannot read the file: {}", std::strerror(errno)));
    }
    if (unit == EOF && units.empty()) {
        --line_number_;
        return std::optional<std::string>();
    }
    std::optional<std::string> line =
        encoding_ == Encoding::utf8 ? as_utf8({units.begin(), units.end()}) : to_utf8(units);
    if (!line) {
        return error("the UTF-16 text is damaged; save it as UTF-8");
    }
    // Files that were joined have a mark at the start of each.
    if (line->starts_with(utf8_byte_order_mark)) {
        line->erase(0, utf8_byte_order_mark.size());
    }
    return line;
}

Error LineReader::error(std::string_view cause) const {
    return {fmt::format("{}:{}: {}", name_, line_number_, cause)};
}

/// The next line if it is plain UTF-8 and lies whole in the chunk: many times faster than a byte at a time.
std::optional<std::string> LineReader::buffered_line() {
    std::string_view rest = std::string_view(chunk_).substr(used_);
    if (after_carriage_return_ && rest.starts_with('\n')) {
        rest.remove_prefix(1);
    }
    const std::size_t length = std::strcspn(rest.data(), "\r\n"); // It also stops at a zero, which ends the chunk.
    if (encoding_ != Encoding::utf8 || rest.data()[length] == not_text || rest.starts_with(utf8_byte_order_mark)) {
        return std::nullopt;
    }
    after_carriage_return_ = rest[length] == '\r';
    used_ = chunk_.size() - rest.size() + length + 1;
    return std::string(rest.substr(0, length));
}

int LineReader::next_byte() {
    if (used_ == chunk_.size()) {
        chunk_.resize(chunk_size_);
        chunk_.resize(std::fread(chunk_.data(), 1, chunk_size_, file_.get()));
        used_ = 0;
    }
    return chunk_.empty() ? EOF : static_cast<unsigned char>(chunk_[used_++]);
}

int LineReader::first_code_unit() {
    const int first = next_byte();
    used_ = 0;
    // Neither byte of the UTF-16 mark occurs in UTF-8.
    encoding_ = first == 0xFF   ? Encoding::utf16_little_endian
                : first == 0xFE ? Encoding::utf16_big_endian
                                : Encoding::utf8;
    if (encoding_ != Encoding::utf8 && next_code_unit() != byte_order_mark) {
        return not_text;
    }
    return next_code_unit();
}

int LineReader::next_code_unit() {
    const int first = next_byte();
    if (encoding_ == Encoding::utf8 || first == EOF) {
        return first;
    }
    const int second = next_byte();
    if (second == EOF) {
        return not_text;
    }
    return encoding_ == Encoding::utf16_little_endian ? first | second << 8 : first << 8 | second;
}

Result<std::string> read_text_file(const std::filesystem::path& path) {
    auto reader = LineReader::open(path);
    if (!reader) {
        return reader.error();
    }
    const Error too_large{
        fmt::format("{}: the file is larger than the limit of {} MiB", reader->name(), max_text_file_size >> 20)};
    std::error_code no_size;
    if (std::filesystem::file_size(path, no_size) > max_text_file_size && !no_size) {
        return too_large;
    }
    std::string text;
    while (text.size() <= max_text_file_size) {
        const auto next = reader->next();
        if (!next) {
            return next.error();
        }
        const std::optional<std::string>& line = *next;
        if (!line) {
            return text;
        }
        text.append(*line).push_back('\n');
    }
    return too_large;
}

} // namespace marionette::formats
