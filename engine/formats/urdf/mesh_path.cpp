#include "engine/formats/urdf/urdf_steps.hpp"

#include "engine/formats/io/words.hpp"
#include "engine/platform/paths.hpp"
#include "engine/platform/platform.hpp"

#include <algorithm>
#include <sstream>
#include <vector>

namespace marionette::formats {
namespace {

namespace fs = std::filesystem;
using Paths = std::vector<fs::path>;

Paths folders_in(const char* variable) {
    Paths folders;
    std::istringstream list(platform::environment_variable(variable).value_or(""));
    for (std::string folder; std::getline(list, folder, platform::path_list_separator);) {
        if (!folder.empty()) {
            folders.emplace_back(folder);
        }
    }
    return folders;
}

/// Where a package may be, best first.
Paths package_folders(const fs::path& package, const fs::path& robot_folder) {
    Paths above{robot_folder};
    while (above.back().has_relative_path()) {
        above.push_back(above.back().parent_path());
    }
    Paths folders;
    for (const fs::path& folder : above) {
        folders.push_back(folder / package);
    }
    for (const fs::path& folder : folders_in("ROS_PACKAGE_PATH")) {
        folders.push_back(folder / package);
        folders.push_back(folder / ".." / package); // An entry may be the package itself.
    }
    for (const fs::path& prefix : folders_in("AMENT_PREFIX_PATH")) {
        folders.push_back(prefix / "share" / package);
    }
    // A download often has another name, such as NAME-main, with the robot's file at its top or in urdf/.
    folders.insert(folders.end(), {robot_folder, robot_folder.parent_path()});
    return folders;
}

/// Files made on Windows often name `link.STL` as `link.stl`.
std::optional<fs::path> existing_in_any_case(const fs::path& path) {
    std::error_code failed;
    if (fs::is_regular_file(path, failed)) {
        return path;
    }
    const std::string name = lower_case(path.filename().string());
    for (fs::directory_iterator entry(path.parent_path(), failed), end; entry != end; entry.increment(failed)) {
        if (lower_case(entry->path().filename().string()) == name && entry->is_regular_file(failed)) {
            return entry->path();
        }
    }
    return std::nullopt;
}

} // namespace

std::optional<fs::path> find_mesh_file(std::string_view address, const fs::path& robot_file) {
    constexpr std::string_view package_scheme = "package://";
    constexpr std::string_view file_scheme = "file://";
    const fs::path robot_folder = platform::normal_path(robot_file).parent_path();
    std::string name(address);
    std::replace(name.begin(), name.end(), '\\', '/');
    Paths folders{robot_folder};
    if (name.starts_with(package_scheme)) {
        name.erase(0, package_scheme.size());
        const std::size_t slash = name.find('/');
        if (slash == name.npos) { // Some exporters give only the file's name.
            folders.push_back(robot_folder.parent_path());
        } else {
            folders = package_folders(name.substr(0, slash), robot_folder);
            name.erase(0, name.find_first_not_of('/', slash));
        }
    } else if (name.starts_with(file_scheme)) {
        const bool has_drive = name.find(":/", file_scheme.size()) == file_scheme.size() + 2; // file:///C:/robot
        name.erase(0, file_scheme.size() + (has_drive ? 1 : 0));
    }
    for (const fs::path& folder : folders) {
        if (std::optional<fs::path> found = existing_in_any_case(folder / name)) {
            return found;
        }
    }
    return std::nullopt;
}

} // namespace marionette::formats
