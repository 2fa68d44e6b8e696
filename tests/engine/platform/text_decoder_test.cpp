#include "engine/platform/log.hpp"
#include "engine/platform/text_decoder.hpp"
#include "tests/support/catch.hpp"

namespace marionette::platform {
using namespace std::string_view_literals;

TEST_CASE("text decodes the same wherever its bytes are cut in two") {
    const auto [encoding, piece] =
        GENERATE(std::pair("UTF-8", "aé€🎭"sv), std::pair("UTF-16LE", "a\0\xE9\0\xAC\x20\x3C\xD8\xAD\xDF"sv),
                 std::pair("UTF-16BE", "\0a\0\xE9\x20\xAC\xD8\x3C\xDF\xAD"sv));
    std::string bytes;
    std::string expected;
    while (bytes.size() < 3000) {
        bytes += piece;
        expected += "aé€🎭";
    }
    for (std::size_t cut = 2040; cut < 2060; ++cut) {
        TextDecoder decoder(encoding);
        std::string text;
        std::string_view unread = std::string_view(bytes).substr(0, cut);
        CHECK(decoder.decode(unread, text));
        CHECK(unread.size() < 4);
        unread = std::string_view(bytes).substr(cut - unread.size());
        CHECK(decoder.decode(unread, text));
        CHECK(text == expected);
    }
}

TEST_CASE("decoding stops at what is no character") {
    auto [encoding, bytes] = GENERATE(std::pair("UTF-8", "€\xC0\x80"sv), std::pair("CP1252", "\x80\x81z"sv),
                                      std::pair("UTF-16LE", "\xAC\x20\x00\xDC"sv));
    std::string text;
    CHECK(!TextDecoder(encoding).decode(bytes, text));
    CHECK(text == "€");
    CHECK(bytes.size() == 2);
}

TEST_CASE("a message keeps its letters, and shows controls and stray bytes as escapes") {
    CHECK(printable("é🎭\x1b\u009b\xff") == R"(é🎭\x1b\u009b\xff)");
}

} // namespace marionette::platform
