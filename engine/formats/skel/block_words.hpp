#pragma once

#include "engine/formats/io/words.hpp"

#include <marionette/geometry.hpp>

#include <filesystem>
#include <functional>

namespace marionette::formats {

/// The words of a `.skin` or `.anim` file. What is not as expected throws a Failure that names the line.
class BlockWords {
public:
    explicit BlockWords(const std::filesystem::path& path);
    BlockWords(const BlockWords&) = delete;
    BlockWords& operator=(const BlockWords&) = delete;

    /// Empty after the last.
    std::string_view next() { return words_.next(); }
    [[nodiscard]] std::string_view peek() const { return words_.peek(); }

    /// In any case.
    void expect(std::string_view word);

    /// Errors start with `what`.
    double number(std::string_view what);
    Vec3 vector(std::string_view what);
    std::size_t whole_number(std::string_view what);

    /// Reads `COUNT { ... }`, with a call of `read_item` for each item, and checks the count against them.
    void list(std::string_view what, const std::function<void()>& read_item);

    /// `FILE:LINE: `, for the word last read.
    [[nodiscard]] std::string place() const { return words_.error("").message; }
    [[noreturn]] void fail(std::string_view cause) const { throw Failure(words_.error(cause).message); }

private:
    std::string text_;
    Words words_;
};

} // namespace marionette::formats
