// Blades are seen against this, so its stone is all of a middling tone, and whatever is bright stands by the towers.
#include "app/scenery/amphitheatre.hpp"

#include <glm/gtc/constants.hpp>
#include <glm/gtc/quaternion.hpp>

#include <span>

namespace marionette::scenery {
namespace {

using glm::vec2;
using glm::vec3;

constexpr vec3 wall_stone{0.115F, 0.13F, 0.16F};
constexpr vec3 dressed_stone{0.27F, 0.225F, 0.175F};
constexpr vec3 seat_stone{0.24F, 0.2F, 0.16F};
constexpr vec3 tower_stone{0.38F, 0.3F, 0.21F};
constexpr vec3 slate{0.045F, 0.07F, 0.12F};
constexpr vec3 oak{0.13F, 0.07F, 0.035F};
constexpr vec3 iron{0.025F, 0.024F, 0.026F};
constexpr vec3 blue_cloth{0.025F, 0.075F, 0.24F};
constexpr vec3 gold_cloth{0.62F, 0.4F, 0.08F};

constexpr int bays = 24;
constexpr float bay_angle = glm::two_pi<float>() / bays;
const float half_bay_slope = std::tan(bay_angle / 2);

constexpr int tiers = 4;
constexpr float first_tier_m = court_radius + 0.9F;
constexpr float tread_m = 0.7F;
constexpr float rise_m = 0.29F;
constexpr float parapet_m = first_tier_m + tiers * tread_m;

/// From 0.86 to 1.14, with no pattern that the eye finds from one stone to the next.
float weathering(int stone) {
    std::uint32_t bits = static_cast<std::uint32_t>(stone + 1) * 0x9E3779B1U;
    bits = (bits ^ (bits >> 15)) * 0x2C1B3C6DU;
    return 0.86F + 0.28F * static_cast<float>(bits >> 24) / 255;
}

/// A colour, and the share of it that is left at the foot of a face, where less of the sky reaches.
struct Finish {
    vec3 colour{0};
    float at_foot = 1;
    bool glows = false;
};

/// Builds on one side of the court at a time, as if that were the side toward -Z.
class Mason {
public:
    explicit Mason(const Lighting& lighting) : lighting_(lighting) {}

    /// In bays, clockwise from above.
    void turn_to(float bay) { turn_ = glm::angleAxis(-bay * bay_angle, vec3{0, 1, 0}); }

    /// Convex, and anticlockwise from outside.
    void face(std::span<const vec3> corners, const Finish& finish) {
        const vec3 normal = turn_ * glm::normalize(glm::cross(corners[1] - corners[0], corners[2] - corners[0]));
        const vec3 light = finish.glows
                               ? vec3(1)
                               : ambient_light(lighting_, normal) +
                                     lighting_.sunlight * std::max(glm::dot(normal, lighting_.toward_sun), 0.0F);
        const auto first = static_cast<std::uint32_t>(built.positions.size());
        for (const vec3& corner : corners) {
            built.positions.push_back(turn_ * corner);
            built.normals.push_back(normal);
            built.colours.emplace_back(finish.colour * light * (corner.y <= corners[0].y ? finish.at_foot : 1), 1);
        }
        for (std::uint32_t corner = 2; corner < corners.size(); ++corner) {
            built.indices.insert(built.indices.end(), {first, first + corner - 1, first + corner});
        }
    }

    void face(std::initializer_list<vec3> corners, const Finish& finish) {
        face(std::span(corners.begin(), corners.size()), finish);
    }

    /// Upright, `out` from the middle of the court and facing it.
    void panel(const vec2& low, const vec2& high, float out, const Finish& finish) {
        face({{low, -out}, {high.x, low.y, -out}, {high, -out}, {low.x, high.y, -out}}, finish);
    }

    /// Across the whole bay, between two places that are each a distance out and a height.
    void course(const vec2& from, const vec2& to, const Finish& finish) {
        const auto end = [](const vec2& at, float side) { return vec3{side * at.x * half_bay_slope, at.y, -at.x}; };
        face({end(from, -1), end(from, 1), end(to, 1), end(to, -1)}, finish);
    }

    /// A panel with two sides that run back by `depth`.
    void block(const vec2& low, const vec2& high, float out, float depth, const Finish& finish) {
        panel(low, high, out, finish);
        const float back = -out - depth;
        const Finish side{0.8F * finish.colour, finish.at_foot};
        face({{low, back}, {low, -out}, {low.x, high.y, -out}, {low.x, high.y, back}}, side);
        face({{high.x, low.y, -out}, {high.x, low.y, back}, {high, back}, {high, -out}}, side);
    }

    /// Part of an upright cone about `base`, between two places that are each a radius and a height. One side faces
    /// the court.
    void drum(const vec3& base, const vec2& from, const vec2& to, int sides, const Finish& finish) {
        const auto corner = [&](const vec2& at, int side) {
            const float angle = glm::two_pi<float>() * (static_cast<float>(side) - 0.5F) / static_cast<float>(sides);
            return base + vec3{at.x * std::sin(angle), at.y, at.x * std::cos(angle)};
        };
        for (int side = 0; side < sides; ++side) {
            const std::array corners{corner(from, side), corner(from, side + 1), corner(to, side + 1),
                                     corner(to, side)};
            face(std::span(corners).first(to.x > 0 ? 4 : 3), finish);
        }
    }

    Mesh built;

private:
    const Lighting& lighting_;
    glm::quat turn_{1, 0, 0, 0};
};

void add_wall(Mason& mason, int bay) {
    constexpr int courses = 4;
    constexpr float plinth_m = 0.26F;
    constexpr float coping_m = court_wall_height - 0.16F;
    constexpr float course_m = (coping_m - plinth_m) / courses;
    constexpr float overlap_m = 0.002F; // Where a corner meets an edge, specks of sky would show through.
    constexpr float proud_m = court_radius - 0.07F;
    mason.course({proud_m, 0}, {proud_m, plinth_m - 0.05F}, {wall_stone, 0.55F});
    mason.course({proud_m, plinth_m - 0.05F}, {court_radius, plinth_m}, {wall_stone});
    const float half = court_radius * half_bay_slope;
    for (int course = 0; course < courses; ++course) {
        const float foot = plinth_m + course_m * static_cast<float>(course);
        const int stones = 2 + course % 2; // Odd courses end in half stones, so that the joints are staggered.
        for (int stone = 0; stone < stones; ++stone) {
            const float left = half * (static_cast<float>(stone) - 0.5F * static_cast<float>(stones));
            mason.panel(vec2{std::max(left, -half), foot} - overlap_m,
                        vec2{std::min(left + half, half), foot + course_m} + overlap_m, court_radius,
                        {wall_stone * weathering((bay * courses + course) * 3 + stone), 0.92F});
        }
    }
    mason.course({court_radius, coping_m}, {proud_m, coping_m + 0.03F}, {0.6F * wall_stone});
    mason.course({proud_m, coping_m + 0.03F}, {proud_m, court_wall_height}, {dressed_stone});
    mason.course({proud_m, court_wall_height}, {first_tier_m, court_wall_height}, {dressed_stone});
}

void add_tiers(Mason& mason, int bay) {
    vec2 foot{first_tier_m, court_wall_height};
    for (int tier = 0; tier < tiers; ++tier) {
        const vec2 edge = foot + vec2{0, rise_m};
        mason.course(foot, edge, {seat_stone * glm::mix(1.0F, weathering(1000 + bay * tiers + tier), 0.5F), 0.5F});
        foot = edge + vec2{tread_m, 0};
        mason.course(edge, foot, {seat_stone});
    }
    const float sill = foot.y + 0.6F;
    mason.course(foot, {parapet_m, sill}, {dressed_stone, 0.7F});
    for (const float middle : {-0.68F, 0.68F}) {
        mason.block({middle - 0.42F, sill}, {middle + 0.42F, sill + 0.34F}, parapet_m, 0.35F, {dressed_stone});
    }
}

void add_pilaster(Mason& mason) {
    mason.block({-0.17F, 0}, {0.17F, court_wall_height}, court_radius - 0.13F, 0.25F, {0.7F * dressed_stone, 0.7F});
}

/// A door of planks under a round arch, in a porch that stands above the wall.
void add_gate(Mason& mason) {
    constexpr float out = court_radius - 0.3F;
    constexpr float radius = 0.8F;
    constexpr float spring_m = 1.55F;
    constexpr int planks = 9;
    const auto on_arch = [&](int step, float from_middle, float proud) {
        const float angle = glm::pi<float>() * static_cast<float>(step) / planks;
        return vec3{-from_middle * std::cos(angle), spring_m + from_middle * std::sin(angle), proud - out};
    };
    for (const float height : {0.45F, 1.35F}) {
        mason.panel({-radius, height}, {radius, height + 0.08F}, out - 0.04F, {iron});
    }
    for (int step = 0; step < planks; ++step) {
        const vec3 left = on_arch(step, radius, 0.02F);
        const vec3 right = on_arch(step + 1, radius, 0.02F);
        mason.face({{left.x, 0, left.z}, {right.x, 0, right.z}, right, left}, {oak * (step % 2 == 0 ? 1 : 0.8F), 0.7F});
        mason.face({left, right, on_arch(step + 1, radius + 0.26F, 0.02F), on_arch(step, radius + 0.26F, 0.02F)},
                   {tower_stone * (step % 2 == 0 ? 1 : 0.85F)});
    }
    mason.block({-1.25F, 0}, {1.25F, 2.8F}, out, 1.6F, {dressed_stone, 0.65F});
    mason.block({-1.33F, 2.8F}, {1.33F, 2.98F}, out - 0.02F, 1.6F, {tower_stone});
}

/// Swallow-tailed, with a lozenge. `top` is the middle of its rod.
void add_banner(Mason& mason, const vec3& top, float width, float drop) {
    const auto at = [&](float across, float down, float proud) {
        return top + vec3{across * width / 2, -down * drop, proud};
    };
    const float lozenge = 0.5F * width / drop;
    mason.face(
        {at(0, 0.42F + lozenge, 0.03F), at(0.6F, 0.42F, 0.03F), at(0, 0.42F - lozenge, 0.03F), at(-0.6F, 0.42F, 0.03F)},
        {gold_cloth});
    mason.face({at(-1, 0.1F, 0.03F), at(1, 0.1F, 0.03F), at(1, 0.07F, 0.03F), at(-1, 0.07F, 0.03F)}, {gold_cloth});
    mason.face({at(-1, 1, 0), at(0, 0.86F, 0), at(0, 0, 0), at(-1, 0, 0)}, {blue_cloth, 0.75F});
    mason.face({at(1, 1, 0), at(1, 0, 0), at(0, 0, 0), at(0, 0.86F, 0)}, {0.85F * blue_cloth, 0.75F});
    mason.panel({top.x - 0.6F * width, top.y}, {top.x + 0.6F * width, top.y + 0.05F}, -top.z, {iron});
}

void add_tower(Mason& mason) {
    constexpr int sides = 8;
    constexpr float radius = 1.25F;
    constexpr vec3 base{0, 0, -parapet_m + 0.9F};
    const float front = base.z + radius * std::cos(glm::pi<float>() / sides);
    add_banner(mason, {0, 5.2F, front + 0.04F}, 0.84F, 2.3F);
    mason.face({{-0.12F, 5.85F, front + 0.25F},
                {0.12F, 5.85F, front + 0.25F},
                {0.12F, 6.2F, front + 0.25F},
                {0, 6.33F, front + 0.25F},
                {-0.12F, 6.2F, front + 0.25F}},
               {iron});
    mason.drum(base, {radius, court_wall_height}, {radius, 5.35F}, sides, {tower_stone, 0.6F});
    mason.drum(base, {radius, 5.35F}, {1.48F, 5.65F}, sides, {0.7F * tower_stone});
    mason.drum(base, {1.48F, 5.65F}, {1.48F, 6.5F}, sides, {tower_stone});
    mason.drum(base, {1.48F, 6.5F}, {1.75F, 6.5F}, sides, {iron});
    mason.drum(base, {1.75F, 6.5F}, {0, 9}, sides, {slate});
    mason.drum(base, {0.04F, 8.9F}, {0, 10.2F}, 3, {iron});
    mason.face({base + vec3{0, 9.5F, 0}, base + vec3{1.1F, 9.62F, 0}, base + vec3{0, 9.95F, 0}}, {gold_cloth});
}

/// On a pilaster. Its flames are yellow, as red means an attack.
void add_brazier(Mason& mason) {
    constexpr vec3 base{0, court_wall_height, -court_radius - 0.1F};
    mason.drum(base, {0.17F, 0}, {0.05F, 0.25F}, 6, {iron});
    mason.drum(base, {0.05F, 0.25F}, {0.33F, 0.46F}, 6, {2.0F * iron});
    const auto tongue = [&](float x, float half_width, float height, float proud, const vec3& colour) {
        const vec3 foot = base + vec3{x, 0.42F, proud};
        mason.face({foot + vec3{-0.7F * half_width, 0, 0}, foot + vec3{0.7F * half_width, 0, 0},
                    foot + vec3{half_width, 0.35F * height, 0}, foot + vec3{0.2F * x + 0.02F, height, 0},
                    foot + vec3{-half_width, 0.35F * height, 0}},
                   {colour, 1, /*glows=*/true});
    };
    tongue(0, 0.09F, 0.36F, 0.12F, {1, 0.88F, 0.45F});
    tongue(0, 0.15F, 0.62F, 0.08F, {1, 0.56F, 0.08F});
    tongue(-0.14F, 0.09F, 0.38F, 0.04F, {0.95F, 0.4F, 0.04F});
    tongue(0.14F, 0.09F, 0.44F, 0.04F, {0.95F, 0.4F, 0.04F});
}

} // namespace

Mesh amphitheatre_mesh(const Lighting& lighting) {
    constexpr int quarter = bays / 4;
    Mason mason(lighting);
    // Nearer things come first, so that few pixels are drawn twice.
    for (int bay = 0; bay < bays; ++bay) {
        const int from_tower = bay % quarter - quarter / 2;
        mason.turn_to(static_cast<float>(bay) + 0.5F);
        add_pilaster(mason);
        if (from_tower == -1 || from_tower == 0) {
            add_brazier(mason);
        }
        mason.turn_to(static_cast<float>(bay));
        if (bay % quarter == 0 && bay != 0) { // None is behind the opponent at the start.
            add_gate(mason);
        }
        add_wall(mason, bay);
        if (from_tower == 0) {
            add_tower(mason);
        }
        add_tiers(mason, bay);
    }
    return std::move(mason.built);
}

} // namespace marionette::scenery
