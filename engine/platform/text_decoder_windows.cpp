#include "engine/platform/text_decoder.hpp"

#include "engine/platform/win32.hpp"

#include <algorithm>
#include <bit>
#include <cstring>
#include <optional>

namespace marionette::platform {
namespace {

constexpr UINT windows_1252 = 1252;
constexpr UINT utf16_little = 1200;
constexpr UINT utf16_big = 1201;

UINT code_page_of(std::string_view name) {
    return name == "CP1252"     ? windows_1252
           : name == "UTF-16LE" ? utf16_little
           : name == "UTF-16BE" ? utf16_big
                                : CP_UTF8;
}

bool is_utf16(UINT code_page) {
    return code_page == utf16_little || code_page == utf16_big;
}

/// Between the code page's order of bytes and the machine's.
std::wstring reordered(std::wstring text, UINT code_page) {
    for (wchar_t& unit : text) {
        unit = code_page == utf16_big ? static_cast<wchar_t>(_byteswap_ushort(unit)) : unit;
    }
    return text;
}

/// Nothing unless the bytes are all whole, valid characters.
std::optional<std::wstring> to_wide(std::string_view bytes, UINT code_page) {
    std::wstring text(is_utf16(code_page) ? bytes.size() / 2 : bytes.size(), L'\0');
    const int size = static_cast<int>(text.size());
    if (is_utf16(code_page)) {
        std::memcpy(text.data(), bytes.data(), 2 * text.size());
        text = reordered(std::move(text), code_page);
        const int needed =
            WideCharToMultiByte(CP_UTF8, WC_ERR_INVALID_CHARS, text.data(), size, nullptr, 0, nullptr, nullptr);
        return needed > 0 && bytes.size() % 2 == 0 ? std::optional(text) : std::nullopt;
    }
    // Windows reads the five bytes that the code page leaves undefined as control characters.
    if (code_page == windows_1252 && bytes.find_first_of("\x81\x8D\x8F\x90\x9D") != std::string_view::npos) {
        return std::nullopt;
    }
    text.resize(MultiByteToWideChar(code_page, MB_ERR_INVALID_CHARS, bytes.data(), size, text.data(), size));
    return text.empty() ? std::nullopt : std::optional(text);
}

/// The size in bytes that the first character claims to have.
std::size_t first_size(std::string_view bytes, UINT code_page) {
    if (is_utf16(code_page)) {
        const bool starts_pair = bytes.size() > 1 && (bytes[code_page == utf16_big ? 0 : 1] & 0xFC) == 0xD8;
        return starts_pair ? 4 : 2;
    }
    return code_page == CP_UTF8 ? std::clamp(std::countl_one(static_cast<unsigned char>(bytes.front())), 1, 4) : 1;
}

} // namespace

struct TextDecoder::Converter {
    UINT from;
    UINT to;

    bool append(std::string_view bytes, std::string& text) const {
        const std::optional<std::wstring> wide = to_wide(bytes, from);
        if (wide && is_utf16(to)) {
            text.append(reinterpret_cast<const char*>(reordered(*wide, to).data()), 2 * wide->size());
        } else if (wide) {
            text += win32::utf8(*wide);
        }
        return wide.has_value();
    }
};

TextDecoder::TextDecoder(const char* from, const char* to)
    : converter_(std::make_shared<Converter>(Converter{code_page_of(from), code_page_of(to)})) {}

bool TextDecoder::decode(std::string_view& bytes, std::string& text) {
    // Windows does not say where it stopped. So a piece that fails is gone through a character at a time.
    constexpr std::size_t piece_size = 1024;
    while (!bytes.empty()) {
        const std::string_view piece = bytes.substr(0, piece_size);
        std::size_t done = converter_->append(piece, text) ? piece.size() : 0;
        for (bytes.remove_prefix(done); done < piece.size();) {
            const std::size_t size = first_size(bytes, converter_->from);
            if (size > bytes.size() || !converter_->append(bytes.substr(0, size), text)) {
                return size > bytes.size();
            }
            bytes.remove_prefix(size);
            done += size;
        }
    }
    return true;
}

} // namespace marionette::platform
