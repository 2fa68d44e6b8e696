#pragma once

#include <marionette/model.hpp>

namespace marionette::sandbox {

/// What the file scene shows: as a robot if it has links, and else as a puppet.
struct ShownFile {
    ShownFile(Model its_model, const std::filesystem::path& path);

    Model model;
    std::string name;
    std::optional<std::size_t> clip; ///< The one that plays from the start.
    std::vector<int> effectors;      ///< Of a robot; by default its tools.
};

} // namespace marionette::sandbox
