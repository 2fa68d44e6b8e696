#include "engine/formats/assimp/assimp_library.hpp"

#include "engine/formats/io/binary_file.hpp"
#include "engine/formats/io/text_file.hpp"
#include "engine/formats/io/words.hpp"

#include <fmt/format.h>

#include <cstring>

namespace marionette::formats {
namespace {

constexpr std::size_t header_size = 84; // It ends with the number of triangles.
constexpr std::size_t triangle_size = 50;

/// How large a binary file with this header is.
std::uintmax_t binary_size(std::string_view header) {
    std::uint32_t triangles = 0;
    if (header.size() == header_size) {
        std::memcpy(&triangles, &header[header_size - sizeof triangles], sizeof triangles);
    }
    return header_size + std::uintmax_t{triangle_size} * triangles;
}

/// The lines up to the first that is not text.
std::string lower_case_text(const std::filesystem::path& path) {
    std::string text;
    LineReader lines = LineReader::open(path).or_throw();
    for (auto line = lines.next(); line && *line; line = lines.next()) {
        text.append(lower_case(**line)).push_back('\n');
    }
    return text;
}

std::size_t count_of(std::string_view word, std::string_view text) {
    std::size_t count = 0;
    for (std::size_t at = text.find(word); at != std::string_view::npos; at = text.find(word, at + word.size())) {
        ++count;
    }
    return count;
}

} // namespace

std::string normalised_stl(const std::filesystem::path& path, std::vector<std::string>& warnings) {
    // A binary file may start with "solid" too, so only its size tells. Text, read as a count, is over the size limit.
    const std::uintmax_t size = checked_file_size(path);
    const std::uintmax_t promised = binary_size(read_binary_file(path, header_size).or_throw());
    constexpr std::size_t most_padding = 4096;
    if (size == promised || (promised > header_size && size > promised && size - promised <= most_padding)) {
        return read_binary_file(path, promised).or_throw();
    }

    std::string text = lower_case_text(path);
    if (const std::size_t spaced = text.rfind("end solid"); spaced != std::string::npos) {
        text.erase(spaced + 3, 1);
    }
    constexpr std::string_view facet_end = "endfacet";
    const std::size_t last_facet = text.rfind(facet_end);
    const std::size_t last_end = text.rfind("endsolid");
    if (last_facet == std::string::npos && last_end == std::string::npos) {
        throw damaged_file(path, text.find("facet") != std::string::npos || size < header_size
                                     ? "it ends before its first triangle does"
                                     : fmt::format("it has {} bytes, and its header says {}", size, promised));
    }
    const bool is_cut_short = last_end == std::string::npos || text.find("solid", last_end + 4) != std::string::npos ||
                              (last_facet != std::string::npos && last_facet > last_end);
    if (is_cut_short && last_facet != std::string::npos) {
        text.resize(last_facet + facet_end.size());
        warnings.push_back(fmt::format("{}: the file is cut short, with no endsolid; its {} whole triangles are loaded",
                                       path.string(), count_of(facet_end, text)));
        text += "\nendsolid\n";
    }
    return text;
}

} // namespace marionette::formats
