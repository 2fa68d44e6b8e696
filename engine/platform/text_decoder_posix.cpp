#include "engine/platform/text_decoder.hpp"

#include <marionette/result.hpp>

#include <fmt/format.h>
#include <iconv.h>

#include <array>
#include <cerrno>

namespace marionette::platform {

struct TextDecoder::Converter {
    std::unique_ptr<void, int (*)(void*)> state{nullptr, iconv_close};
};

TextDecoder::TextDecoder(const char* from, const char* to) : converter_(std::make_shared<Converter>()) {
    const iconv_t opened = iconv_open(to, from);
    if (reinterpret_cast<std::intptr_t>(opened) == -1) {
        throw Failure(fmt::format("this system's iconv cannot convert text from {} to {}", from, to));
    }
    converter_->state.reset(opened);
}

bool TextDecoder::decode(std::string_view& bytes, std::string& text) {
    int error = E2BIG;
    while (error == E2BIG && !bytes.empty()) {
        std::array<char, 4096> buffer;
        char* in = const_cast<char*>(bytes.data()); // iconv only reads it.
        char* out = buffer.data();
        std::size_t unread = bytes.size();
        std::size_t room = buffer.size();
        error = iconv(converter_->state.get(), &in, &unread, &out, &room) == std::string::npos ? errno : 0;
        text.append(buffer.data(), out);
        bytes = {in, unread};
    }
    return error != EILSEQ;
}

} // namespace marionette::platform
