#pragma once

#include <marionette/result.hpp>
#include <marionette/skeleton.hpp>

#include <string>
#include <string_view>

namespace marionette::formats {

inline constexpr double max_number = 1e40; ///< Above the largest float, which files use for "no limit".

/// A decimal number as people type it, such as `+1`, `.5` or `2E-3`. The error gives only the cause.
Result<double> parse_number(std::string_view word);

/// A bound at `max_number` means no limit.
[[nodiscard]] Range range_between(double min, double max);

/// The reverse of `name_of`.
[[nodiscard]] std::optional<JointKind> joint_kind_named(std::string_view name);

/// For a message: printable, and cut short if it is long.
[[nodiscard]] std::string shortened(std::string_view word);

/// The same, in quotes.
[[nodiscard]] std::string quote(std::string_view word);

/// Without its surrounding double quotes, if it has them.
[[nodiscard]] std::string_view unquoted(std::string_view name);

/// Only ASCII letters change.
[[nodiscard]] std::string lower_case(std::string_view word);

/// Splits text into words and braces, and skips comments: `#` or `//` to the end of the line, and `/* */`.
class Words {
public:
    /// `text` must outlive it. Errors call the text `file_name`.
    Words(std::string_view text, std::string file_name) : rest_(text), file_name_(std::move(file_name)) {}

    /// Empty after the last.
    std::string_view next();

    /// The same, but `#1` is a word, not a comment, as in the name `Bone #1`.
    std::string_view next_in_name();

    /// What `next` will give.
    [[nodiscard]] std::string_view peek() const { return Words(rest_, {}).next(); }

    /// Of the word last read.
    [[nodiscard]] int line() const { return word_line_; }

    /// `FILE:LINE: cause`, for the word last read.
    [[nodiscard]] Error error(std::string_view cause) const;

private:
    void skip_whitespace();
    std::string_view take_word();

    std::string_view rest_;
    std::string file_name_;
    int line_ = 1;
    int word_line_ = 1;
};

} // namespace marionette::formats
