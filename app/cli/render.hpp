#pragma once

#include "app/cli/model_file.hpp"

#include <array>
#include <optional>
#include <string_view>

namespace marionette::cli {

enum class FilmView { automatic, flat, orbit };
inline constexpr std::array<std::string_view, 3> film_view_names{"auto", "2d", "3d"};

struct RenderOptions {
    ModelFile file;
    std::string output;
    std::string clip;
    std::string size; ///< WIDTHxHEIGHT, or empty.
    std::optional<double> rate;
    FilmView view = FilmView::automatic;
    std::optional<double> turn; ///< The camera's yaw in degrees, from the model's front.
    bool skeleton = false;
};

void render_command(const RenderOptions& options);

} // namespace marionette::cli
