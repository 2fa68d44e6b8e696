#pragma once

#include <memory>
#include <string>
#include <string_view>

namespace marionette::platform {

/// Converts text with the C library's iconv, a piece at a time.
class TextDecoder {
public:
    /// The names are iconv's, such as `UTF-16LE` or `CP1252`. Throws a Failure if the system lacks one.
    explicit TextDecoder(const char* from, const char* to = "UTF-8");

    /// Moves whole characters from the front of `bytes` to the end of `text`. A character that is cut short stays in
    /// `bytes`. So does an invalid one, and only then is the result false.
    bool decode(std::string_view& bytes, std::string& text);

private:
    std::unique_ptr<void, int (*)(void*)> converter_;
};

} // namespace marionette::platform
