#include "engine/ui/short_text.hpp"

namespace marionette::ui {

void ShortText::write(fmt::string_view format, fmt::format_args values) {
    *fmt::vformat_to_n(letters_.data(), letters_.size() - 1, format, values).out = '\0';
}

} // namespace marionette::ui
