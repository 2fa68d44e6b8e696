#include "engine/formats/io/xml_file.hpp"

#include "engine/formats/io/words.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace marionette::formats {
namespace {

std::string_view describe_parse_error(pugi::xml_parse_status status) {
    switch (status) {
    case pugi::status_no_document_element:
        return "there is no XML element in the file";
    case pugi::status_end_element_mismatch:
        return "a tag is left open, or closed under another name";
    case pugi::status_bad_attribute:
        return R"(an attribute must read name="value", in straight quotes)";
    case pugi::status_bad_comment:
        return "a comment is not closed with -->";
    default:
        return "a tag is cut short, or is not valid XML";
    }
}

} // namespace

XmlFile::XmlFile(std::string_view text, std::string file_name) : text_(text), file_name_(std::move(file_name)) {
    const pugi::xml_parse_result parsed =
        document_.load_buffer(text.data(), text.size(), pugi::parse_default, pugi::encoding_utf8);
    if (!parsed) {
        throw Failure(
            fmt::format("{}:{}: {}", file_name_, line_at(parsed.offset), describe_parse_error(parsed.status)));
    }
}

std::string XmlFile::message(pugi::xml_node element, std::string_view cause) const {
    return fmt::format("{}:{}: {}", file_name_, line(element), cause);
}

void XmlFile::fail(pugi::xml_node element, std::string_view cause) const {
    throw Failure(message(element, cause));
}

std::vector<double> XmlFile::numbers(pugi::xml_node element, const char* attribute, std::size_t count) const {
    const auto refuse = [&](std::string_view cause) {
        fail(element, fmt::format("{} of <{}>: {}", attribute, element.name(), cause));
    };
    std::vector<double> found;
    Words words(element.attribute(attribute).value(), {});
    for (std::string_view word = words.next(); !word.empty(); word = words.next()) {
        const Result<double> number = parse_number(word);
        if (!number) {
            refuse(number.error().message);
        }
        found.push_back(*number);
    }
    if (found.size() != count) {
        refuse(fmt::format("it takes {} number{}, not {}", count, count == 1 ? "" : "s", found.size()));
    }
    return found;
}

int XmlFile::line_at(std::ptrdiff_t offset) const {
    // The end of the file belongs to its last line.
    const std::string_view before = text_.substr(0, std::min(static_cast<std::size_t>(offset), text_.size() - 1));
    return 1 + static_cast<int>(std::count(before.begin(), before.end(), '\n'));
}

} // namespace marionette::formats
