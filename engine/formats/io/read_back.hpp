// Writers check their text with these, so that we never write a file that we would refuse to read.
// Each throws a Failure with only the cause.
#pragma once

#include <cstdint>
#include <functional>
#include <string>
#include <string_view>

namespace marionette::formats {

/// Cheap enough to call while the text grows. Both sizes are in bytes.
void check_written_size(std::uintmax_t size, std::uintmax_t max_size);

/// Checks the size of the whole text, and of each line.
void check_written_text(std::string_view text, std::uintmax_t max_size);

/// Runs a reader over what was written. `parse` is given the name that its errors are to call the text.
void check_by_parsing(const std::function<void(const std::string&)>& parse);

/// Throws for a cause that the writer has found itself.
[[noreturn]] void refuse_unreadable(std::string_view cause);

} // namespace marionette::formats
