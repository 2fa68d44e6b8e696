#pragma once

#include <memory>
#include <string>
#include <string_view>

namespace marionette::platform {

/// Converts text a piece at a time.
class TextDecoder {
public:
    /// Each is `UTF-8`, `UTF-16LE` or `UTF-16BE`, and `from` may be `CP1252`. Throws a Failure if the system lacks one.
    explicit TextDecoder(const char* from, const char* to = "UTF-8");

    /// Moves whole characters from the front of `bytes` to the end of `text`. A character that is cut short stays in
    /// `bytes`. So does an invalid one, and only then is the result false.
    bool decode(std::string_view& bytes, std::string& text);

private:
    struct Converter;
    std::shared_ptr<Converter> converter_;
};

} // namespace marionette::platform
