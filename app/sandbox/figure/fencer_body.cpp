#include "app/sandbox/figure/fencer_body.hpp"

#include "ik/retarget/humanoid.hpp"

#include <algorithm>

namespace marionette::figure {
namespace {

constexpr int trunk_sides = 22;

/// The coat, from its hem to its collar.
const std::array<Ring, 9> trunk{{{{0, 0.91, 0}, {0.19, 0.135}},
                                 {{0, 0.97, 0}, {0.172, 0.122}},
                                 {{0, 1.03, 0}, {0.148, 0.106}},
                                 {{0, 1.12, -0.003}, {0.15, 0.11}},
                                 {{0, 1.22, -0.008}, {0.166, 0.122}},
                                 {{0, 1.32, -0.01}, {0.18, 0.126}},
                                 {{0, 1.4, -0.002}, {0.186, 0.108}},
                                 {{0, 1.455, 0.004}, {0.165, 0.082}},
                                 {{0, 1.495, 0.006}, {0.07, 0.06}}}};

/// From 0 at `from` to 1 at `to`, and no further.
float ramp(float from, float to, float value) {
    return std::clamp((value - from) / (to - from), 0.0F, 1.0F);
}

} // namespace

glm::vec3 BodySide::arm_at(float y) const {
    return {0.185F * out, y, 0};
}

glm::vec3 BodySide::leg_at(float y) const {
    const float hip_x = 0.092F * out;
    return {glm::mix(1.9F * hip_x, hip_x, (y - 0.08F) / 0.84F), y, 0};
}

FencerBody::FencerBody(const Palette& palette) {
    for (const glm::vec3& colour : palette) {
        model_.parts.push_back({.colour = colour, .skin = 0});
    }
    hips = add_joint("hips", no_joint, {0, 0.96, 0});
    spine = add_joint("spine", hips, {0, 1.1, 0});
    chest = add_joint("chest", spine, {0, 1.26, 0});
    neck = add_joint("neck", chest, {0, 1.48, 0});
    head = add_joint("head", neck, {0, 1.55, 0});
    for (std::size_t index = 0; index < limbs.size(); ++index) {
        BodySide& side = limbs[index];
        side.out = index == 0 ? -1 : 1;
        const float x = side.arm_at(0).x;
        side.collar = add_joint(ik::bone_name(index, "Shoulder"), chest, {0.02 * side.out, 1.425, 0});
        side.upper_arm = add_joint(ik::bone_name(index, "UpperArm"), side.collar, {x, 1.425, 0});
        side.forearm = add_joint(ik::bone_name(index, "LowerArm"), side.upper_arm, {x, 1.12, 0});
        side.hand = add_joint(ik::bone_name(index, "Hand"), side.forearm, {x, 0.865, 0});
        side.thigh = add_joint(ik::bone_name(index, "UpperLeg"), hips, side.leg_at(0.92F));
        side.shin = add_joint(ik::bone_name(index, "LowerLeg"), side.thigh, side.leg_at(0.5F));
        side.foot = add_joint(ik::bone_name(index, "Foot"), side.shin, side.leg_at(0.08F));
    }
}

int FencerBody::add_joint(const std::string& name, int parent, const Vec3& place) {
    const Vec3 from = parent == no_joint ? Vec3(0) : places_[parent];
    joints_.push_back({.name = name, .parent = parent, .kind = JointKind::ball, .origin = {.position = place - from}});
    places_.push_back(place);
    return model_.humanoid[name] = static_cast<int>(joints_.size()) - 1;
}

void FencerBody::tube(Fabric fabric, std::initializer_list<Ring> rings, int sides) {
    add_tube(part(fabric), {rings.begin(), rings.size()}, sides);
}

void FencerBody::sheet(Fabric fabric, std::initializer_list<Arc> arcs, int columns) {
    add_sheet(part(fabric), {arcs.begin(), arcs.size()}, columns);
}

void FencerBody::ball(Fabric fabric, const glm::vec3& centre, const glm::vec3& radii, int joint) {
    add_ellipsoid(part(fabric), centre, radii, joint);
}

Ring FencerBody::round_trunk(float y, float lift) const {
    std::size_t above = 1;
    while (above + 1 < trunk.size() && trunk[above].centre.y < y) {
        ++above;
    }
    const Ring& low = trunk[above - 1];
    const Ring& high = trunk[above];
    const float share = ramp(low.centre.y, high.centre.y, y);
    const glm::vec3 centre{0, y, glm::mix(low.centre.z, high.centre.z, share)};
    const glm::vec2 radii = glm::mix(low.radii, high.radii, share) + lift;
    constexpr float waist_y = 1.12F;
    return y < waist_y ? Ring{centre, radii, hips, spine, ramp(0.97F, waist_y, y)}
                       : Ring{centre, radii, spine, chest, ramp(waist_y, 1.32F, y)};
}

void FencerBody::add_trunk() {
    std::vector<Ring> rings{round_trunk(0.92F, -0.027F)}; // The hem turns under.
    for (const Ring& ring : trunk) {
        rings.push_back(round_trunk(ring.centre.y, 0));
    }
    add_tube(part(Fabric::coat), rings, trunk_sides);
    tube(Fabric::breeches,
         {{{0, 0.8, 0}, {0.05, 0.05}, hips}, {{0, 0.84, 0}, {0.14, 0.094}, hips}, {{0, 0.93, 0}, {0.16, 0.11}, hips}});
    tube(Fabric::leather,
         {round_trunk(1, -0.006F), round_trunk(1.004F, 0.007F), round_trunk(1.052F, 0.01F), round_trunk(1.056F, 0)},
         trunk_sides);
    const auto buckle = [&](Fabric fabric, float half_height, float half_angle, float lift) {
        sheet(fabric,
              {{round_trunk(1.028F - half_height, lift), -half_angle, half_angle},
               {round_trunk(1.028F + half_height, lift + 0.004F), -half_angle, half_angle}},
              2);
    };
    buckle(Fabric::trim, 0.03F, 0.22F, 0.01F);
    buckle(Fabric::leather, 0.016F, 0.13F, 0.015F);
}

void FencerBody::add_stripe(Fabric fabric, const Stripe& stripe) {
    const float lift_m = 0.004F + 0.003F * std::abs(stripe.middles.y - stripe.middles.x);
    std::vector<Arc> arcs;
    const auto add_arc = [&](float y) {
        const float middle = glm::mix(stripe.middles.x, stripe.middles.y, ramp(stripe.heights.x, stripe.heights.y, y));
        arcs.push_back({round_trunk(y, lift_m), middle - stripe.half_angle, middle + stripe.half_angle});
    };
    // It bends where the coat does, and stands further off if it winds round, or the coat would show through.
    add_arc(stripe.heights.x);
    for (const Ring& ring : trunk) {
        if (ring.centre.y > stripe.heights.x && ring.centre.y < stripe.heights.y) {
            add_arc(ring.centre.y);
        }
    }
    add_arc(stripe.heights.y);
    add_sheet(part(fabric), arcs, 1 + static_cast<int>(7 * stripe.half_angle));
}

void FencerBody::add_skirt(float hem_y, Fabric border) {
    constexpr int columns = 11;
    constexpr float border_m = 0.035F;
    constexpr float top_y = 0.97F;
    for (const BodySide& side : limbs) {
        const auto at = [&](float y) {
            const float drop = top_y - y;
            const glm::vec2 flare = glm::vec2{0.023, 0.017} * ramp(0, 0.06F, drop) + glm::vec2{0.17, 0.07} * drop;
            const Ring ring{{0, y, 0}, round_trunk(top_y, 0).radii + flare, hips, side.thigh, ramp(0.95F, 0.8F, y)};
            const auto outside = static_cast<float>(side.out * half_turn / 2);
            const float reach = std::abs(outside) - 0.2F * drop; // It is slit in front and behind.
            return Arc{ring, outside - reach, outside + reach};
        };
        sheet(Fabric::coat, {at(hem_y + border_m), at(0.79F), at(0.85F), at(0.91F), at(top_y)}, columns);
        sheet(border, {at(hem_y), at(hem_y + border_m)}, columns);
    }
}

void FencerBody::add_arm(const BodySide& side, Fabric sleeve, Fabric glove, float padding) {
    const int upper = side.upper_arm;
    const int lower = side.forearm;
    const float x = side.arm_at(0).x;
    ball(Fabric::coat, {0.13F * side.out, 1.415, 0}, {0.075, 0.06, 0.075}, side.collar);
    tube(sleeve, {{{x, 0.92, 0}, {0.033, 0.033}, lower},
                  {{x, 1.04, 0}, glm::vec2{0.045, 0.046} + padding, lower},
                  {{x, 1.09, 0}, glm::vec2{0.046, 0.047} + padding, lower, upper, 0.2F},
                  {{x, 1.12, 0}, glm::vec2{0.047, 0.048} + padding, lower, upper, 0.5F},
                  {{x, 1.16, 0}, glm::vec2{0.048, 0.05} + padding, lower, upper, 0.85F},
                  {{x, 1.27, 0}, glm::vec2{0.057, 0.06} + padding, upper},
                  {{x, 1.4, 0}, glm::vec2{0.058, 0.06} + padding, upper}});
    tube(glove, {{{x, 0.835, 0}, {0.026, 0.034}, side.hand},
                 {{x, 0.868, 0}, {0.028, 0.032}, side.hand, lower, 0.5F},
                 {{x, 0.9, 0}, {0.036, 0.038}, lower},
                 {{x, 1.0, 0}, {0.054, 0.056}, lower},
                 {{x, 0.995, 0}, {0.04, 0.04}, lower}});
    ball(glove, {x - 0.006F * side.out, 0.808, 0}, {0.026, 0.052, 0.046}, side.hand);
    for (const float z : {-0.033F, -0.011F, 0.011F, 0.033F}) {
        ball(glove, {x - 0.03F * side.out, 0.776, z}, {0.036, 0.03, 0.014}, side.hand);
    }
    ball(glove, {x - 0.036F * side.out, 0.806, -0.04}, {0.022, 0.034, 0.015}, side.hand);
}

void FencerBody::add_leg(const BodySide& side, Fabric boot) {
    const auto at = [&](float y) { return side.leg_at(y); };
    const float foot_x = at(0.08F).x;
    tube(Fabric::breeches, {{at(0.38F), {0.05, 0.052}, side.shin},
                            {at(0.46F), {0.056, 0.06}, side.shin, side.thigh, 0.2F},
                            {at(0.5F), {0.06, 0.064}, side.shin, side.thigh, 0.5F},
                            {at(0.55F), {0.066, 0.07}, side.shin, side.thigh, 0.85F},
                            {at(0.68F), {0.082, 0.088}, side.thigh},
                            {at(0.82F), {0.086, 0.094}, side.thigh, hips, 0.15F},
                            {at(0.93F), {0.07, 0.085}, side.thigh, hips, 0.7F}});
    tube(boot, {{{foot_x, 0, -0.05}, {0.046, 0.128}, side.foot},
                {{foot_x, 0.025, -0.05}, {0.05, 0.132}, side.foot},
                {{foot_x, 0.058, -0.038}, {0.046, 0.112}, side.foot},
                {{foot_x, 0.095, -0.004}, {0.042, 0.062}, side.foot, side.shin, 0.3F},
                {at(0.15F), {0.04, 0.046}, side.shin},
                {at(0.3F), {0.056, 0.061}, side.shin},
                {at(0.37F), {0.056, 0.06}, side.shin},
                {at(0.375F), {0.066, 0.07}, side.shin},
                {at(0.44F), {0.07, 0.075}, side.shin},
                {at(0.435F), {0.05, 0.052}, side.shin}});
}

Model FencerBody::finish() && {
    std::erase_if(model_.parts, [](const Part& each) { return each.mesh.indices.empty(); });
    model_.skeleton = Skeleton(joints_);
    model_.skins = {skin_at(world_matrices(model_.skeleton, rest_pose(model_.skeleton)))};
    return std::move(model_);
}

} // namespace marionette::figure
