#include "engine/formats/io/binary_file.hpp"

#include "engine/formats/io/text_file.hpp"
#include "engine/platform/paths.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <fstream>

namespace marionette::formats {

std::uintmax_t checked_file_size(const std::filesystem::path& path) {
    std::error_code failed;
    if (std::filesystem::is_other(path, failed)) {
        throw Failure(fmt::format("{}: this is a pipe or a device, not a file", path.string()));
    }
    LineReader::open(path).or_throw();
    const std::uintmax_t size = platform::size_of(path).value_or(0);
    if (size > max_binary_file_size) {
        throw Failure(
            fmt::format("{}: the file is larger than the limit of {} GiB", path.string(), max_binary_file_size >> 30));
    }
    return size;
}

Result<std::string> read_binary_file(const std::filesystem::path& path, std::uintmax_t most) try {
    std::string bytes(std::min(checked_file_size(path), most), '\0');
    if (!std::ifstream(path, std::ios::binary).read(bytes.data(), static_cast<std::streamsize>(bytes.size()))) {
        return Error{fmt::format("{}: cannot read the file", path.string())};
    }
    return bytes;
} catch (const Failure& fault) {
    return Error{fault.what()};
}

Result<std::string> read_while_text(const std::filesystem::path& path, std::string_view openings) try {
    using namespace std::string_view_literals;
    constexpr std::size_t block_size = std::size_t{4} << 20;
    constexpr std::string_view before_the_opening = " \t\r\n\0\xEF\xBB\xBF\xFE\xFF"sv; // In UTF-8 and UTF-16.
    const std::uintmax_t size = checked_file_size(path);
    std::ifstream file(path, std::ios::binary);
    std::string bytes;
    for (bool looks_right = true; looks_right && bytes.size() < size;) {
        const std::size_t start = bytes.size();
        bytes.reserve(start > 0 ? size : 0); // This takes no memory until it is filled.
        bytes.resize(std::min<std::uintmax_t>(size, start + block_size));
        if (!file.read(&bytes[start], static_cast<std::streamsize>(bytes.size() - start))) {
            return Error{fmt::format("{}: cannot read the file", path.string())};
        }
        // A download or a save that was cut off often leaves the rest of the file as zeros.
        const std::size_t first = bytes.find_first_not_of(before_the_opening);
        looks_right = first != std::string::npos && openings.find(bytes[first]) != std::string_view::npos &&
                      bytes.find_first_not_of('\0', start) != std::string::npos;
    }
    return bytes;
} catch (const Failure& fault) {
    return Error{fault.what()};
}

} // namespace marionette::formats
