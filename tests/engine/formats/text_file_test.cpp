#include "engine/formats/io/text_file.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/scratch_file.hpp"

namespace marionette {
using namespace formats;
namespace {

using namespace std::string_literals;

std::string error_for(const std::filesystem::path& path) {
    const auto text = read_text_file(path);
    return text ? "" : text.error().message;
}

} // namespace

TEST_CASE("every encoding and line ending reads as the same text") {
    // The last line is U+00E9 and U+1F91A, which takes a surrogate pair.
    const std::string bytes =
        GENERATE("x\n\né🤚\n"s, "x\r\n\r\né🤚\r\n"s, "x\r\ré🤚"s, "\xEF\xBB\xBFx\n\r\né🤚"s,
                 "\xFF\xFEx\0\r\0\n\0\n\0\xE9\0\x3E\xD8\x1A\xDD"s, "\xFE\xFF\0x\0\n\0\n\0\xE9\xD8\x3E\xDD\x1A\0\n"s);
    CHECK(read_text_file(ScratchFile(bytes).path()).or_throw() == "x\n\né🤚\n");
}

TEST_CASE("each line that is not UTF-8 is Windows-1252, whose undefined bytes are replaced") {
    CHECK(read_text_file(ScratchFile("é\n\xE9\x80\n\x81x\x8D\x8F\x90\x9D").path()).or_throw() ==
          "é\né€\n\uFFFDx\uFFFD\uFFFD\uFFFD\uFFFD\n"s);
}

TEST_CASE("text with surrogates in UTF-8 is left as it is, and is not taken for Windows-1252") {
    const std::string name = "\xC3\xA9\xED\xA0\xBD\xED\xB8\x80";
    CHECK(as_utf8(name) == name);
    CHECK(as_utf8("\xED\xE7\xE3") == "\u00ED\u00E7\u00E3");
}

TEST_CASE("a surrogate pair may straddle two reads") {
    const std::size_t before = GENERATE(32'765, 32'766, 32'767, 32'768);
    std::string bytes = "\xFF\xFE";
    for (std::size_t count = 0; count < before; ++count) {
        bytes += "x\0"s;
    }
    CHECK(read_text_file(ScratchFile(bytes + "\x3E\xD8\x1A\xDD").path()).or_throw().substr(before) == "🤚\n");
}

TEST_CASE("a file with nothing but a byte order mark has no text") {
    CHECK(read_text_file(ScratchFile("").path()).or_throw().empty());
    CHECK(read_text_file(ScratchFile("\xFF\xFE").path()).or_throw().empty());
}

TEST_CASE("what is no text file is refused with the cause") {
    CHECK(error_for("no-such-file.txt") == "no-such-file.txt: no such file");
    CHECK(error_for(".") == ".: this is a folder, not a file");
    CHECK_THAT(error_for(ScratchFile("one\ntw\0o\n"s).path()), mentions(":2: this is not text"));
    CHECK_THAT(error_for(ScratchFile("\xFF\xD8\xFF\xE0").path()), mentions(":1: this is not text"));
    CHECK_THAT(error_for(ScratchFile("\xFF\xFE\x3E\xD8x\0"s).path()), mentions(":1: the UTF-16 text is damaged"));
    CHECK_THAT(error_for(ScratchFile("\xFE\xFF\0\n\xDD\x1A"s).path()), mentions(":2: the UTF-16 text is damaged"));
    CHECK_THAT(error_for(ScratchFile("\xFF\xFE\n\0x"s).path()), mentions(":2: this is not text"));
}

TEST_CASE("text past a size limit is refused") {
    const ScratchFile file(std::string(max_line_length + 1, 'x'));
    CHECK_THAT(error_for(file.path()), mentions(":1: the line is longer than the limit of 16 MiB"));
    std::filesystem::resize_file(file.path(), max_text_file_size + 1);
    CHECK_THAT(error_for(file.path()), mentions("larger than the limit of 64 MiB"));
}

} // namespace marionette
