#include "engine/formats/io/text_file.hpp"

#include "engine/formats/io/load_budget.hpp"
#include "engine/platform/paths.hpp"

#include <fmt/format.h>

#include <cerrno>
#include <cstring>
#include <utility>

namespace marionette::formats {
namespace {

constexpr std::string_view not_text = "this is not text; if it should be, save it as UTF-8";
constexpr std::string_view damaged_utf16 = "the UTF-16 text is damaged; save it as UTF-8";
constexpr std::string_view utf8_byte_order_mark = "\xEF\xBB\xBF";

bool is_utf8(std::string_view text) {
    unsigned char bits = 0;
    for (const char byte : text) {
        bits |= static_cast<unsigned char>(byte);
    }
    if (bits < 0x80) {
        return true;
    }
    platform::TextDecoder utf8("UTF-8", "UTF-16LE"); // To UTF-8, it would pass codes beyond Unicode.
    std::string unused;
    const auto continues = [&](std::size_t index) { return index < text.size() && (text[index] & 0xC0) == 0x80; };
    // Java and some databases write a character beyond 16 bits as two surrogates, which the decoder stops at.
    while (!utf8.decode(text, unused) && text.starts_with('\xED') && continues(1) && continues(2)) {
        text.remove_prefix(3);
    }
    return text.empty();
}

Error too_large(const std::string& name, std::uintmax_t max_size) {
    return {fmt::format("{}: the file is larger than the limit of {}", name, size_in_words(max_size))};
}

} // namespace

std::string size_in_words(std::uintmax_t bytes) {
    return bytes >> 30U > 0 ? fmt::format("{} GiB", bytes >> 30U) : fmt::format("{} MiB", bytes >> 20U);
}

std::string as_utf8(std::string text) {
    if (is_utf8(text)) {
        return text;
    }
    platform::TextDecoder windows_1252("CP1252");
    std::string converted;
    for (std::string_view rest = text; !windows_1252.decode(rest, converted); rest.remove_prefix(1)) {
        converted += "\uFFFD"; // For one of the five bytes that the code page leaves undefined.
    }
    return converted;
}

Result<LineReader> LineReader::open(const std::filesystem::path& path, std::uintmax_t max_size) {
    if (path == "-") {
        return LineReader(File(stdin, [](std::FILE*) {}), "standard input", 1, max_size);
    }
    const std::string name = path.string();
    std::error_code ignored;
    if (std::filesystem::is_directory(path, ignored)) {
        return Error{fmt::format("{}: this is a folder, not a file", name)};
    }
    File file(platform::open_for_reading(path), [](std::FILE* opened) { std::fclose(opened); });
    if (!file) {
        // Windows gives EINVAL for a name that no file can have, such as one with a `*`.
        return Error{errno == ENOENT || errno == EINVAL
                         ? fmt::format("{}: no such file", name)
                         : fmt::format("{}: cannot open the file: {}", name, std::strerror(errno))};
    }
    if (platform::size_of(path).value_or(0) > max_size) {
        return too_large(name, max_size);
    }
    note_source(path);
    constexpr std::size_t chunk_size = 1 << 16;
    return LineReader(std::move(file), name, std::filesystem::is_regular_file(path, ignored) ? chunk_size : 1,
                      max_size);
}

Result<std::optional<std::string>> LineReader::next() {
    if (line_number_ == 0) {
        read_byte_order_mark();
    }
    ++line_number_;
    std::string line;
    bool ended = false;
    while (!ended && (used_ < chunk_.size() || refill())) {
        // The LF of a CRLF is dropped here, since looking for it after the CR would stall a pipe.
        if (std::exchange(after_carriage_return_, false) && chunk_[used_] == '\n') {
            ++used_;
            continue;
        }
        const std::size_t length = std::strcspn(&chunk_[used_], "\r\n"); // It also stops at a zero.
        line.append(chunk_, used_, length);
        used_ += length;
        if (line.size() > (utf16_ ? 3 : 1) * max_line_length) { // A UTF-16 code unit takes up to three bytes.
            return error(fmt::format("the line is longer than the limit of {} MiB", max_line_length >> 20));
        }
        ended = used_ < chunk_.size();
        if (ended && chunk_[used_] == '\0') {
            return error(not_text);
        }
        after_carriage_return_ = ended && chunk_[used_++] == '\r';
    }
    if (bytes_read_ > max_size_) {
        return too_large(name_, max_size_);
    }
    if (!ended && std::ferror(file_.get()) != 0) {
        return error(fmt::format("cannot read the file: {}", std::strerror(errno)));
    }
    if (!ended && !fault_.empty()) {
        return error(fault_);
    }
    if (!ended && line.empty()) {
        --line_number_;
        return std::optional<std::string>();
    }
    line_has_ending_ = ended;
    line = as_utf8(std::move(line));
    // Files that were concatenated have a byte order mark at the start of each.
    if (line.starts_with(utf8_byte_order_mark)) {
        line.erase(0, utf8_byte_order_mark.size());
    }
    return std::optional(std::move(line));
}

Error LineReader::error(std::string_view cause) const {
    return {fmt::format("{}:{}: {}", name_, line_number_, cause)};
}

bool LineReader::ends_in_zeros() {
    bool zeros = used_ < chunk_.size();
    do {
        zeros = zeros && chunk_.find_first_not_of('\0', used_) == std::string::npos;
    } while (zeros && refill());
    return zeros;
}

void LineReader::read_byte_order_mark() {
    // Neither byte of the UTF-16 mark occurs in UTF-8.
    if (const int first = std::fgetc(file_.get()); first != 0xFF && first != 0xFE) {
        std::ungetc(first, file_.get());
    } else if (std::fgetc(file_.get()) == (first == 0xFF ? 0xFE : 0xFF)) {
        utf16_.emplace(first == 0xFF ? "UTF-16LE" : "UTF-16BE");
    } else {
        fault_ = not_text;
    }
}

/// Replaces `chunk_` with the next of the file. False at its end, or at a fault.
bool LineReader::refill() {
    chunk_.clear();
    used_ = 0;
    while (chunk_.empty() && fault_.empty()) {
        const std::size_t kept = undecoded_.size();
        undecoded_.resize(kept + chunk_size_);
        undecoded_.resize(kept + std::fread(&undecoded_[kept], 1, chunk_size_, file_.get()));
        bytes_read_ += undecoded_.size() - kept;
        if (undecoded_.size() == kept) {
            fault_ = kept == 0 ? "" : kept % 2 == 0 ? damaged_utf16 : not_text;
            break;
        }
        if (std::string_view rest = undecoded_; utf16_) {
            fault_ = utf16_->decode(rest, chunk_) ? "" : damaged_utf16;
            undecoded_.erase(0, undecoded_.size() - rest.size());
        } else {
            chunk_.swap(undecoded_);
        }
    }
    return !chunk_.empty();
}

Result<std::string> read_text_file(const std::filesystem::path& path, std::uintmax_t max_size) try {
    LineReader reader = LineReader::open(path, max_size).or_throw();
    std::string text;
    while (const std::optional<std::string> line = reader.next().or_throw()) {
        text.append(*line).push_back('\n');
    }
    return text;
} catch (const Failure& fault) {
    return Error{fault.what()};
}

} // namespace marionette::formats
