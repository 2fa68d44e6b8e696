#include "engine/platform/log.hpp"

#include "engine/platform/platform.hpp"
#include "engine/platform/text_decoder.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <bit>
#include <cstdint>
#include <mutex>

namespace marionette::platform {
namespace {

std::mutex background_mutex;
StreamWriter* background = nullptr;

bool is_control(std::uint32_t code) {
    const bool sets_direction = (code >= 0x202a && code <= 0x202e) || (code >= 0x2066 && code <= 0x2069);
    return code < 0x20 || (code >= 0x7f && code <= 0x9f) || sets_direction;
}

/// Moves one character, or one byte if it starts none, from the front of `text` to the end of `shown`.
void move_character(std::string_view& text, std::string& shown, TextDecoder& decoder) {
    const auto first = static_cast<unsigned char>(text.front());
    const std::string_view character = text.substr(0, std::clamp(std::countl_one(first), 1, 4));
    std::string_view unread = character;
    std::string code_bytes;
    decoder.decode(unread, code_bytes);
    std::uint32_t code = 0; // Two code units make a number that is no control character's.
    for (const char byte : code_bytes) {
        code = code << 8U | static_cast<unsigned char>(byte);
    }
    if (!unread.empty() || (first < 0x80 && is_control(code))) {
        shown += fmt::format("\\x{:02x}", first);
        text.remove_prefix(1);
    } else {
        shown += is_control(code) ? fmt::format("\\u{:04x}", code) : std::string(character);
        text.remove_prefix(character.size());
    }
}

} // namespace

std::string printable(std::string_view text) {
    if (std::ranges::all_of(text, [](char letter) { return letter >= ' ' && letter <= '~'; })) {
        return std::string(text);
    }
    TextDecoder decoder("UTF-8", "UTF-16BE");
    std::string shown;
    while (!text.empty()) {
        move_character(text, shown, decoder);
    }
    return shown;
}

void log_line(std::string_view text) {
    std::string lines; // One write, so that threads do not interleave.
    for (std::size_t start = 0; start <= text.size();) {
        const std::size_t end = std::min(text.find('\n', start), text.size());
        lines += printable(text.substr(start, end - start)) + '\n';
        start = end + 1;
    }
    std::unique_lock lock(background_mutex);
    if (background != nullptr) {
        background->write(std::move(lines));
    } else {
        lock.unlock();
        write_to_standard_error(lines);
    }
}

// Ctrl-C must not wait for a stalled reader, so the lines are of the kind that may be dropped.
BackgroundLog::BackgroundLog() : writer_("standard error", write_to_standard_error, Backlog::drop) {
    const std::lock_guard lock(background_mutex);
    background = &writer_;
}

BackgroundLog::~BackgroundLog() {
    const std::lock_guard lock(background_mutex);
    background = nullptr;
}

void log_warning(std::string_view text) {
    log_line("warning: " + printable(text));
}

} // namespace marionette::platform
