#pragma once

#include <marionette/result.hpp>

#include <pugixml.hpp>

#include <string_view>
#include <vector>

namespace marionette::formats {

/// A well-formed XML document that knows the line of each element. Faults throw a Failure.
class XmlFile {
public:
    /// `text` is UTF-8 and must outlive it. Errors call the text `file_name`.
    XmlFile(std::string_view text, std::string file_name);

    [[nodiscard]] pugi::xml_node root() const { return document_.document_element(); }
    [[nodiscard]] int line(pugi::xml_node element) const { return line_at(element.offset_debug()); }

    /// `FILE:LINE: cause`.
    [[nodiscard]] std::string message(pugi::xml_node element, std::string_view cause) const;

    /// Throws that message.
    [[noreturn]] void fail(pugi::xml_node element, std::string_view cause) const;

    /// An attribute that holds exactly `count` numbers.
    [[nodiscard]] std::vector<double> numbers(pugi::xml_node element, const char* attribute, std::size_t count) const;

private:
    [[nodiscard]] int line_at(std::ptrdiff_t offset) const;

    std::string_view text_;
    std::string file_name_;
    pugi::xml_document document_;
};

} // namespace marionette::formats
