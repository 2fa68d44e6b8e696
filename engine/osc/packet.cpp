#include "engine/osc/packet.hpp"

#include <bit>

namespace marionette::osc {
namespace {

/// Big-endian.
void append(std::string& bytes, std::int32_t number) {
    for (const int shift : {24, 16, 8, 0}) {
        bytes.push_back(static_cast<char>(number >> shift));
    }
}

void append(std::string& bytes, float number) {
    append(bytes, std::bit_cast<std::int32_t>(number));
}

/// With one to four zeros, so that its size is a multiple of four.
void append(std::string& bytes, std::string_view text) {
    bytes.append(text).append(4 - text.size() % 4, '\0');
}

} // namespace

std::string message(std::string_view address, std::initializer_list<Argument> arguments) {
    std::string types = ",";
    std::string values;
    for (const Argument& argument : arguments) {
        types.push_back("ifs"[argument.index()]);
        std::visit([&](auto value) { append(values, value); }, argument);
    }
    std::string bytes;
    append(bytes, address);
    append(bytes, types);
    return bytes + values;
}

Bundle::Bundle() {
    append(bytes_, "#bundle");
    for (const std::int32_t half : {0, 1}) { // The time tag that means "at once".
        append(bytes_, half);
    }
}

void Bundle::add(std::string_view address, std::initializer_list<Argument> arguments) {
    const std::string element = message(address, arguments);
    append(bytes_, static_cast<std::int32_t>(element.size()));
    bytes_ += element;
}

} // namespace marionette::osc
