#include "app/sandbox/scenes/file/staging.hpp"

#include "ik/model/upright.hpp"

#include <algorithm>

namespace marionette::sandbox::file {
namespace {

constexpr Vec3 within_reach{0.07, -0.18, -0.49}; // From the eyes.
constexpr double smallest_as_is_m = 0.5;
constexpr double largest_as_is_m = 1.1;
constexpr double handy_size_m = 0.8;
constexpr double figure_size_m = 0.52; // All of it is in view on a desktop, above its clip's controls.
constexpr double slack_m = 0.2;

/// Bends a lone limb, so that its target can be moved in every direction.
void bend_toward(IkRig& rig, const Vec3& toward) {
    const LimbPath& limb = rig.limbs().front();
    const auto at = [&](int joint) { return rig.frames()[joint].position; };
    double reach = 0;
    for (std::size_t i = 1; i < limb.size(); ++i) {
        reach += glm::distance(at(limb[i - 1]), at(limb[i]));
    }
    const Vec3 base = at(limb.front());
    const Vec3 wanted = glm::mix(at(limb.back()), toward, 0.3) - base;
    const double distance = std::min(glm::length(wanted), std::max(reach - slack_m, reach / 2));
    if (distance > 0) {
        rig.steer(0, base + glm::normalize(wanted) * distance);
        rig.settle(std::nullopt);
    }
    rig.steer(0, rig.targets().front().effector); // Limits may have kept it short.
}

} // namespace

Staged stage_model(const Model& model, const Pose& pose, const Rigid& eyes) {
    const Quat upright = ik::presenting_turn(model, pose);
    const Box box = ik::turned_bounds(model, pose, upright);
    const Vec3 size = box.max - box.min;
    const double longest = std::max({size.x, size.y, size.z});
    const bool bare = model.parts.empty() && model.clips.empty();
    const bool as_is = !std::isnormal(longest) || (bare && longest >= smallest_as_is_m && longest <= largest_as_is_m);
    const double scale = as_is ? 1 : (bare ? handy_size_m : figure_size_m) / longest;

    const Vec3 centre{bare ? 0 : 0.05, bare ? -0.25 : -0.16, -std::max(bare ? 0.58 : 0.62, 0.3 + scale * size.z / 2)};
    IkRig rig(model.skeleton,
              {eyes * (centre - scale * (box.min + box.max) / 2.0), eyes.orientation * upright, Vec3(scale)});
    if (bare && rig.limbs().size() == 1) {
        bend_toward(rig, eyes * within_reach);
    }
    return {std::move(rig), eyes * Rigid{centre - Vec3{0, scale * size.y / 2, 0}}};
}

} // namespace marionette::sandbox::file
