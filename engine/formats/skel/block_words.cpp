#include "engine/formats/skel/block_words.hpp"

#include "engine/formats/io/text_file.hpp"
#include "engine/formats/readers.hpp"

#include <fmt/format.h>

#include <cmath>

namespace marionette::formats {

BlockWords::BlockWords(const std::filesystem::path& path)
    : text_(read_text_file(path, max_skel_size).or_throw()), words_(text_, path.string()) {}

void BlockWords::expect(std::string_view word) {
    if (const std::string_view found = next(); lower_case(found) != word) {
        fail(fmt::format("expected {}, but {}", word, found.empty() ? "the file ends" : "found " + quote(found)));
    }
}

double BlockWords::number(std::string_view what) {
    const std::string_view word = next();
    if (word.empty() || word == "}") {
        fail(fmt::format("{}: the {} ends where a number should be", what, word.empty() ? "file" : "block"));
    }
    const Result<double> value = parse_number(word);
    if (!value || std::abs(*value) > std::numeric_limits<float>::max()) {
        fail(fmt::format("{}: {}", what, value ? quote(word) + " is out of range" : value.error().message));
    }
    return *value;
}

Vec3 BlockWords::vector(std::string_view what) {
    return {number(what), number(what), number(what)}; // Braces guarantee left-to-right evaluation.
}

std::size_t BlockWords::whole_number(std::string_view what) {
    const double value = number(what);
    if (value < 0 || value > std::numeric_limits<int>::max() || value != std::floor(value)) {
        fail(fmt::format("{}: {} should be a whole number from 0 to {}", what, value, std::numeric_limits<int>::max()));
    }
    return static_cast<std::size_t>(value);
}

void BlockWords::list(std::string_view what, const std::function<void()>& read_item) {
    const std::size_t claimed = whole_number(what);
    expect("{");
    for (std::size_t count = 0; count < claimed; ++count) {
        if (peek() == "}") {
            next();
            fail(fmt::format("{} says {}, but its block ends after {}", what, claimed, count));
        }
        read_item();
    }
    if (const std::string_view word = next(); word != "}") {
        fail(fmt::format("{} says {}, so a }} should come here, but {}", what, claimed,
                         word.empty() ? "the file ends" : "found " + quote(word)));
    }
}

} // namespace marionette::formats
