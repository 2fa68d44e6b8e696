#include "engine/formats/io/binary_file.hpp"

#include "engine/formats/io/text_file.hpp"

#include <fmt/format.h>

#include <fstream>

namespace marionette::formats {

std::uintmax_t checked_file_size(const std::filesystem::path& path) {
    std::error_code failed;
    if (std::filesystem::is_other(path, failed)) {
        throw Failure(fmt::format("{}: this is a pipe or a device, not a file", path.string()));
    }
    LineReader::open(path).or_throw();
    const std::uintmax_t size = std::filesystem::file_size(path, failed);
    if (size > max_binary_file_size) {
        throw Failure(
            fmt::format("{}: the file is larger than the limit of {} GiB", path.string(), max_binary_file_size >> 30));
    }
    return size;
}

Result<std::string> read_binary_file(const std::filesystem::path& path) try {
    std::string bytes(checked_file_size(path), '\0');
    if (!std::ifstream(path, std::ios::binary).read(bytes.data(), static_cast<std::streamsize>(bytes.size()))) {
        return Error{fmt::format("{}: cannot read the file", path.string())};
    }
    return bytes;
} catch (const Failure& fault) {
    return Error{fault.what()};
}

} // namespace marionette::formats
