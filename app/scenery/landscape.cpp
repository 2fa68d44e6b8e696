#include "app/scenery/landscape.hpp"

#include <glm/gtc/constants.hpp>
#include <glm/gtc/noise.hpp>
#include <glm/gtc/quaternion.hpp>
#include <glm/trigonometric.hpp>

#include <algorithm>
#include <cmath>

namespace marionette::scenery {
namespace {

using glm::vec2;
using glm::vec3;

constexpr float full_turn = glm::two_pi<float>();

/// From the left and a little ahead of a user who faces -Z. It lights both what they look at and their reflection.
const vec3 toward_sun = glm::normalize(vec3{-0.68F, 0.68F, -0.26F});
constexpr vec3 sunlight{0.76F, 0.7F, 0.6F};

/// This brings the sun over the user's left shoulder, and the fill light over their right.
const glm::quat highland_from_lakeside = glm::angleAxis(full_turn / 6, vec3{0, 1, 0});

// Each layer is a shell at its own distance, which only decides what covers what. All are inside the far plane.
constexpr float shore_m = 50;
constexpr float foothills_m = 52;
constexpr float mountains_m = 53.5F;
constexpr float clouds_m = 57;
constexpr float sky_m = 59.5F;

/// The azimuth is clockwise from -Z, and the slope is the tangent of the elevation.
vec3 direction_at(float azimuth, float slope) {
    return glm::normalize(vec3{std::sin(azimuth), slope, -std::cos(azimuth)});
}

/// From 0 to 1, and the same on every machine.
float chance(int index, int stream) {
    std::uint32_t bits = static_cast<std::uint32_t>(index) * 0x9E3779B1U + static_cast<std::uint32_t>(stream) * 7919U;
    for (int round = 0; round < 3; ++round) {
        bits = (bits ^ (bits >> 15)) * 0x2C1B3C6DU;
    }
    return static_cast<float>(bits >> 8) / (1 << 24);
}

/// From about -1 to 1, with this many swells round the horizon.
float swell(float azimuth, float count, float stream) {
    return 1.6F * glm::perlin(vec2{azimuth / full_turn * count, stream + 0.37F}, vec2{count, 256});
}

vec3 sky_colour(const vec3& direction) {
    const float height = std::abs(direction.y);
    const float sunward = 0.5F + 0.5F * glm::dot(direction, toward_sun);
    const vec3 horizon = glm::mix(vec3{0.8F, 0.66F, 0.64F}, vec3{1.0F, 0.8F, 0.52F}, sunward);
    const vec3 blue =
        glm::mix(vec3{0.24F, 0.5F, 0.85F}, vec3{0.06F, 0.2F, 0.58F}, glm::smoothstep(0.15F, 0.95F, height));
    const vec3 clear = glm::mix(horizon, blue, glm::smoothstep(-0.03F, 0.36F, height));
    return glm::mix(clear, vec3{1.0F, 0.93F, 0.78F}, 0.3F * std::pow(sunward, 8.0F) + 0.65F * std::pow(sunward, 48.0F));
}

/// Water is a mirror at a glance, and shows its own depths from above.
vec3 in_lake(const vec3& colour, const vec3& direction) {
    constexpr vec3 depths{0.008F, 0.075F, 0.1F};
    return glm::mix(depths, colour * vec3{0.8F, 0.93F, 1}, 0.06F + 0.76F * std::pow(1 - std::abs(direction.y), 3.0F));
}

vec3 through_haze(const vec3& colour, float azimuth, float haze) {
    return glm::mix(colour, glm::mix(sky_colour(direction_at(azimuth, 0.06F)), vec3{0.27F, 0.44F, 0.7F}, 0.68F), haze);
}

/// Collects what is above the horizon.
class Scenery {
public:
    std::uint32_t add(const vec3& direction, float distance, const vec3& colour) {
        mesh_.positions.push_back(direction * distance);
        mesh_.colours.emplace_back(colour, 1);
        return static_cast<std::uint32_t>(mesh_.positions.size() - 1);
    }

    /// In either winding.
    void join(std::uint32_t a, std::uint32_t b, std::uint32_t c) {
        const std::vector<vec3>& at = mesh_.positions;
        const bool faces_in = glm::dot(glm::cross(at[b] - at[a], at[c] - at[a]), at[a]) < 0;
        mesh_.indices.insert(mesh_.indices.end(), {a, faces_in ? b : c, faces_in ? c : b});
    }

    /// Calls `add_vertex` with each column and row, both ends included, and fills the cells between.
    void add_grid(int columns, int rows, const auto& add_vertex) {
        const auto first = static_cast<std::uint32_t>(mesh_.positions.size());
        for (int column = 0; column <= columns; ++column) {
            for (int row = 0; row <= rows; ++row) {
                add_vertex(column, row);
            }
        }
        for (int cell = 0; cell < columns * rows; ++cell) {
            const std::uint32_t left = first + cell + cell / rows;
            const std::uint32_t right = left + rows + 1;
            join(left, right, right + 1);
            join(left, right + 1, left + 1);
        }
    }

    /// Moves each vertex up its shell, to the slope that `new_slope` gives for its present one.
    void raise(const auto& new_slope) {
        for (vec3& position : mesh_.positions) {
            const float away = std::hypot(position.x, position.z);
            const float height = away * new_slope(position.y / away);
            position = glm::length(position) * glm::normalize(vec3{position.x, height, position.z});
        }
    }

    /// Adds to `whole` all that was collected, and its reflection in the lake if it has one.
    void move_into(Mesh& whole, bool has_reflection) {
        for (int copy = 0; copy < (has_reflection ? 2 : 1); ++copy) {
            const bool reflected = copy == 1;
            const auto first = static_cast<std::uint32_t>(whole.positions.size());
            for (std::size_t vertex = 0; vertex < mesh_.positions.size(); ++vertex) {
                const vec3 position = mesh_.positions[vertex] * vec3{1, reflected ? -1 : 1, 1};
                const vec3 colour = mesh_.colours[vertex];
                whole.positions.push_back(position);
                whole.normals.push_back(-glm::normalize(position));
                whole.colours.emplace_back(reflected ? in_lake(colour, whole.normals.back()) : colour, 1);
            }
            for (const std::uint32_t index : mesh_.indices) {
                whole.indices.push_back(first + index);
            }
            std::ranges::reverse(mesh_.indices);
        }
        mesh_ = {};
    }

private:
    Mesh mesh_;
};

/// Wooded headlands, with open water between them.
void add_shore(Scenery& scenery) {
    constexpr int columns = 48;
    constexpr int tries = 360;
    const auto slope_at = [](float azimuth) { return std::max(0.008F + 0.03F * swell(azimuth + 0.1F, 6, 3), 0.003F); };
    const auto colour_at = [](float azimuth, float light, float haze) {
        return through_haze(glm::mix(vec3{0.008F, 0.035F, 0.035F}, vec3{0.07F, 0.13F, 0.04F}, light), azimuth, haze);
    };
    for (int tree = 0; tree < tries; ++tree) {
        const float azimuth = full_turn * (static_cast<float>(tree) + chance(tree, 1)) / tries;
        const float ground = slope_at(azimuth);
        if (ground < 0.005F) {
            continue;
        }
        const float foot = ground * (0.45F + 0.4F * chance(tree, 2));
        const float height = 0.016F + 0.026F * chance(tree, 3) + 0.4F * ground;
        const float distance = shore_m + 0.3F * static_cast<float>(tree % 5);
        const auto corner = [&](float aside, float up, float light, float haze) {
            return scenery.add(direction_at(azimuth + aside * height, foot + up * height), distance,
                               colour_at(azimuth, light * chance(tree, 4), haze));
        };
        scenery.join(corner(-0.24F, 0, 0.5F, 0.12F), corner(0.24F, 0, 0, 0.12F), corner(0, 1, 1, 0.07F));
    }
    scenery.add_grid(columns, 1, [&](int column, int row) {
        const float azimuth = full_turn * static_cast<float>(column) / columns;
        scenery.add(direction_at(azimuth, row == 0 ? 0 : slope_at(azimuth)), shore_m - 0.5F,
                    colour_at(azimuth, 0.2F, row == 0 ? 0.17F : 0.11F));
    });
}

void add_foothills(Scenery& scenery) {
    constexpr int columns = 90;
    scenery.add_grid(columns, 1, [&](int column, int row) {
        const float azimuth = full_turn * static_cast<float>(column) / columns;
        const float crest = 0.042F + 0.034F * swell(azimuth, 9, 5) + 0.009F * swell(azimuth, 31, 6);
        scenery.add(direction_at(azimuth, row == 0 ? 0 : std::max(crest, 0.006F)), foothills_m,
                    through_haze({0.02F, 0.09F, 0.08F}, azimuth, row == 0 ? 0.5F : 0.2F));
    });
}

float mountain_crest(float azimuth) {
    return 0.215F + 0.045F * swell(azimuth, 4, 11) - 0.13F * std::abs(swell(azimuth + 0.2F, 8, 12)) -
           0.035F * std::abs(swell(azimuth, 23, 13));
}

/// A ring of flat facets, each lit by the sun as a real slope would be. Distances are in the ring's outer radius.
void add_mountains(Scenery& scenery) {
    constexpr int columns = 72;
    constexpr std::array radii{0.62F, 0.8F, 0.9F, 1.0F};
    constexpr std::array heights{0.0F, 0.46F, 0.74F, 1.0F};
    const auto point = [&](int column, int row) {
        const int corner = column % columns * 4 + row;
        const float stagger = 0.5F * static_cast<float>(row % 2) + 0.6F * (chance(corner, 7) - 0.5F);
        const float azimuth = full_turn * (static_cast<float>(column) + stagger) / columns;
        const float spur = row == 3 ? 0 : chance(corner, 8) - 0.5F;
        const vec3 toward = direction_at(azimuth, mountain_crest(azimuth) * heights[row] * (1 + 0.35F * spur));
        return toward * (radii[row] - 0.12F * spur);
    };
    const auto add_facet = [&](const std::array<vec3, 3>& corners) {
        const vec3 across = glm::normalize(glm::cross(corners[1] - corners[0], corners[2] - corners[0]));
        const vec3 normal = glm::dot(across, corners[0]) < 0 ? across : -across;
        const bool is_snow = corners[0].y + corners[1].y + corners[2].y > 3 * (0.15F - 0.04F * normal.y);
        const vec3 light =
            vec3{0.26F, 0.38F, 0.66F} + vec3{1.1F, 0.8F, 0.42F} * std::max(glm::dot(normal, toward_sun), 0.0F);
        const vec3 colour = glm::min(light * (is_snow ? vec3(0.98F) : vec3{0.17F, 0.18F, 0.22F}), 1.0F);
        std::array<std::uint32_t, 3> added{};
        std::ranges::transform(corners, added.begin(), [&](const vec3& corner) {
            const float haze = 0.1F + 0.8F * std::exp(-corner.y / 0.055F);
            return scenery.add(glm::normalize(corner), mountains_m + 2 * glm::length(corner),
                               through_haze(colour, std::atan2(corner.x, -corner.z), haze));
        });
        scenery.join(added[0], added[1], added[2]);
    };
    for (int column = 0; column < columns; ++column) {
        for (int row = 0; row < 3; ++row) {
            const int lead = row % 2; // Odd rows are half a column ahead.
            add_facet({point(column, row), point(column + 1, row), point(column + lead, row + 1)});
            add_facet({point(column, row + 1), point(column + 1, row + 1), point(column + 1 - lead, row)});
        }
    }
}

/// Flat-bottomed, with a top of several humps.
void add_clouds(Scenery& scenery) {
    constexpr int count = 11;
    constexpr int columns = 24;
    for (int cloud = 0; cloud < count; ++cloud) {
        const float middle = full_turn * (static_cast<float>(cloud) + 0.6F * chance(cloud, 20)) / count;
        const float base = 0.2F + 0.26F * std::fmod(0.618F * static_cast<float>(cloud), 1.0F);
        const float width = 0.2F + 0.5F * base + 0.1F * chance(cloud, 21);
        scenery.add_grid(columns, 1, [&](int column, int row) {
            const float along = 2 * static_cast<float>(column) / columns - 1;
            const float body = std::pow(1 - along * along, 1.2F);
            const float humps =
                0.6F + 0.4F * std::abs(std::sin(glm::pi<float>() * static_cast<float>(column + cloud) / 5));
            const vec3 toward = direction_at(middle + along * width / 2,
                                             base + (row == 0 ? 0 : 0.15F * width * body * humps * (1 + 0.4F * along)));
            const vec3 own = row == 0 ? vec3{0.86F, 0.7F, 0.72F} : vec3{1.0F, 0.95F, 0.88F};
            scenery.add(toward, clouds_m + 0.4F * static_cast<float>(cloud % 2),
                        glm::mix(sky_colour(toward), own, (row == 0 ? 0.5F : 0.95F) * std::sqrt(body)));
        });
    }
}

void add_sky(Scenery& scenery) {
    constexpr int columns = 20;
    constexpr std::array degrees{0.0F, 7.0F, 14.0F, 22.0F, 32.0F, 44.0F, 62.0F, 90.0F};
    scenery.add_grid(columns, degrees.size() - 1, [&](int column, int row) {
        const float elevation = glm::radians(degrees[row]);
        const float azimuth = full_turn * static_cast<float>(column % columns) / columns;
        const vec3 toward =
            direction_at(azimuth, 0) * std::max(std::cos(elevation), 0.0F) + vec3{0, std::sin(elevation), 0};
        scenery.add(toward, sky_m, sky_colour(toward));
    });
}

vec3 radiance(const vec3& direction) {
    constexpr vec3 wood{0.46F, 0.36F, 0.27F};
    constexpr float deck_edge = -0.24F; // The sine of its elevation, from chest height.
    const vec3 above{direction.x, std::abs(direction.y), direction.z};
    const float azimuth = std::atan2(direction.x, -direction.z);
    const bool is_mountain = above.y < 0.26F && above.y < mountain_crest(azimuth);
    const vec3 seen =
        is_mountain ? through_haze({0.08F, 0.11F, 0.14F}, azimuth, 0.2F + 2 * above.y) : sky_colour(above);
    // As a camera's white balance would, this takes most of the blue out of the shade.
    const vec3 balanced = 0.95F * glm::mix(seen, vec3(glm::dot(seen, {0.3F, 0.5F, 0.2F})), 0.85F);
    // A fill light from behind the user, as a photographer would add: what faces them gets little of the sun.
    const vec3 fill =
        vec3{0.62F, 0.58F, 0.52F} * std::pow(std::max(glm::dot(direction, {0.1F, 0.42F, 0.9F}), 0.0F), 2.0F);
    return direction.y >= 0 ? balanced + fill : direction.y > deck_edge ? in_lake(balanced, direction) : wood;
}

} // namespace

Mesh landscape_mesh() {
    Mesh whole;
    Scenery scenery;
    for (const auto add_layer : {add_shore, add_foothills, add_mountains, add_clouds, add_sky}) {
        add_layer(scenery);
        scenery.move_into(whole, add_layer != add_clouds); // Those of the clouds would be under the deck.
    }
    return whole;
}

const Lighting& landscape_lighting() {
    static const Lighting lighting = make_lighting(toward_sun, sunlight, radiance);
    return lighting;
}

Mesh highland_mesh() {
    Mesh whole;
    Scenery scenery;
    add_mountains(scenery);
    scenery.raise([](float slope) { return std::sqrt(std::max(slope, 0.0F)); });
    scenery.move_into(whole, /*has_reflection=*/false);
    for (glm::vec4& colour : whole.colours) { // Sunlit snow would hide a raised blade.
        colour = {vec3(colour) * vec3{0.56F, 0.68F, 0.9F} / (1 + 1.1F * colour.g), 1};
    }
    add_clouds(scenery);
    scenery.raise([](float slope) { return 0.36F + 1.3F * slope; });
    scenery.move_into(whole, /*has_reflection=*/false);
    add_sky(scenery);
    scenery.move_into(whole, /*has_reflection=*/true); // For a camera that strays outside the walls.
    for (std::size_t vertex = 0; vertex < whole.positions.size(); ++vertex) {
        whole.positions[vertex] = highland_from_lakeside * whole.positions[vertex];
        whole.normals[vertex] = highland_from_lakeside * whole.normals[vertex];
    }
    return whole;
}

const Lighting& highland_lighting() {
    static const Lighting lighting =
        make_lighting(highland_from_lakeside * toward_sun, sunlight, [](const vec3& direction) {
            return radiance(glm::conjugate(highland_from_lakeside) * direction);
        });
    return lighting;
}

} // namespace marionette::scenery
