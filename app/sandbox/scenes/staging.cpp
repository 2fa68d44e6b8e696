#include "app/sandbox/scenes/staging.hpp"

#include "app/scenery/upright.hpp"

#include <algorithm>

namespace marionette::sandbox {
namespace {

/// From the eyes, in metres. Each target is 0.28 m from its root, and the first two bones reach 0.47 m.
struct ChainLayout {
    int joints;
    Vec3 root;
    Vec3 target;
    Vec3 pole; ///< It starts bent across the view, where its shape can be seen.
};
constexpr ChainLayout beside_the_arms{4, {0.36, -0.33, -0.60}, {0.16, -0.16, -0.50}, {1, 1, -0.2}};
constexpr ChainLayout in_the_middle{8, {-0.14, -0.34, -0.58}, {0.07, -0.18, -0.49}, {-1, 1, -0.4}};

constexpr double smallest_as_is_m = 0.5;
constexpr double largest_as_is_m = 1.1;
constexpr double handy_size_m = 0.8;
constexpr double figure_size_m = 0.52; // All of it is in view on a desktop, above its clip's controls.
constexpr double slack_m = 0.2;

void slacken(Puppet& puppet, const Vec3& toward) {
    const LimbPath& limb = puppet.limbs().front();
    const auto at = [&](int joint) { return puppet.frames()[joint].position; };
    double reach = 0;
    for (std::size_t i = 1; i < limb.size(); ++i) {
        reach += glm::distance(at(limb[i - 1]), at(limb[i]));
    }
    const Vec3 base = at(limb.front());
    const Vec3 wanted = glm::mix(at(limb.back()), toward, 0.3) - base;
    const double distance = std::min(glm::length(wanted), std::max(reach - slack_m, reach / 2));
    if (distance > 0) {
        puppet.steer(0, base + glm::normalize(wanted) * distance);
        puppet.settle(std::nullopt);
    }
    puppet.steer(0, puppet.targets().front().effector); // Limits may have kept it short.
}

} // namespace

Puppet stage_chain(ChainPlace place, std::optional<int> joints, const Rigid& eyes) {
    const ChainLayout& layout = place == ChainPlace::aside ? beside_the_arms : in_the_middle;
    Puppet puppet(make_chain(joints.value_or(layout.joints)), {eyes * layout.root, eyes.orientation});
    puppet.steer(0, eyes * layout.target);
    puppet.settle(layout.pole);
    return puppet;
}

Staged stage_model(const Model& model, const Pose& pose, const Rigid& eyes) {
    const Quat upright = scenery::upright_turn(model);
    const Box box = scenery::turned_bounds(model, pose, upright);
    const Vec3 size = box.max - box.min;
    const double longest = std::max({size.x, size.y, size.z});
    const bool bare = model.parts.empty() && model.clips.empty();
    const bool as_is = !std::isnormal(longest) || (bare && longest >= smallest_as_is_m && longest <= largest_as_is_m);
    const double scale = as_is ? 1 : (bare ? handy_size_m : figure_size_m) / longest;

    const Vec3 centre{bare ? 0 : 0.05, bare ? -0.25 : -0.16, -std::max(bare ? 0.58 : 0.62, 0.3 + scale * size.z / 2)};
    Puppet puppet(model.skeleton,
                  {eyes * (centre - scale * (box.min + box.max) / 2.0), eyes.orientation * upright, Vec3(scale)});
    if (bare && puppet.limbs().size() == 1) {
        slacken(puppet, eyes * in_the_middle.target);
    }
    return {std::move(puppet), eyes * Rigid{centre - Vec3{0, scale * size.y / 2, 0}}};
}

} // namespace marionette::sandbox
