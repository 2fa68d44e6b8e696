#pragma once

#include "engine/formats/io/text_file.hpp"

#include <filesystem>
#include <string>
#include <string_view>

namespace marionette::formats {

/// Streams the statements of an OBJ or MTL file: a keyword, and the words after it. A fault throws a Failure.
class Statements {
public:
    /// In OBJ, a backslash continues a line. In MTL, it is more likely to end a Windows path.
    enum class Format { obj, mtl };

    Statements(const std::filesystem::path& path, Format format);
    Statements(const Statements&) = delete;
    Statements& operator=(const Statements&) = delete;

    /// Moves to the next line, which may be blank. False after the last.
    bool next();

    /// In lower case. Empty if the line has none.
    [[nodiscard]] std::string_view keyword() const { return keyword_; }

    /// The words that are not yet taken, which for a name is all of it.
    [[nodiscard]] std::string_view rest() const { return rest_; }

    /// From its `#`, or empty.
    [[nodiscard]] std::string_view comment() const { return comment_; }

    /// Empty after the last.
    std::string_view take_word();

    /// `missing` is the error if there is none.
    float take_number(std::string_view missing);

    [[nodiscard]] const LineReader& lines() const { return lines_; }

    /// Throws `FILE:LINE: cause`.
    [[noreturn]] void fail(std::string_view cause) const { throw Failure(lines_.error(cause).message); }

private:
    void split();

    LineReader lines_;
    Format format_;
    std::string text_;
    std::string keyword_;
    std::string_view rest_;    ///< Of `text_`.
    std::string_view comment_; ///< Likewise.
};

} // namespace marionette::formats
