#include "engine/formats/io/read_back.hpp"

#include "engine/formats/io/text_file.hpp"

#include <fmt/format.h>

namespace marionette::formats {

void check_written_size(std::uintmax_t size, std::uintmax_t max_size) {
    if (size > max_size) {
        refuse_unreadable(
            fmt::format("it would be larger than the limit of {}; .glb is more compact", size_in_words(max_size)));
    }
}

void check_written_text(std::string_view text, std::uintmax_t max_size) {
    check_written_size(text.size(), max_size);
    while (text.size() > max_line_length) {
        const std::size_t length = text.find('\n');
        if (length > max_line_length) {
            refuse_unreadable(
                fmt::format("a line would be longer than the limit of {}", size_in_words(max_line_length)));
        }
        text.remove_prefix(length + 1);
    }
}

void check_by_parsing(const std::function<void(const std::string&)>& parse) try {
    parse("at line");
} catch (const Failure& fault) {
    refuse_unreadable(fault.what());
}

void refuse_unreadable(std::string_view cause) {
    throw Failure(fmt::format("it is not written, as it could not be read back: {}", cause));
}

} // namespace marionette::formats
