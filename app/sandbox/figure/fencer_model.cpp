// The liveries. Only the sabreur wears red, which in a duel means an attack, and none has much white on its chest,
// where it would hide a blade.
#include "app/sandbox/figure/fencer_model.hpp"

#include "app/sandbox/figure/fencer_body.hpp"

namespace marionette::figure {
namespace {

using enum Fabric;

constexpr glm::vec3 brown{0.11F, 0.055F, 0.028F};
constexpr glm::vec3 brass{0.78F, 0.52F, 0.14F};
constexpr glm::vec3 bright_steel{0.42F, 0.45F, 0.5F};
constexpr glm::vec3 black{0.012F, 0.013F, 0.018F};
constexpr glm::vec3 cream{0.8F, 0.77F, 0.68F};
constexpr auto back = static_cast<float>(half_turn); // As the angle of an Arc.

/// A patch on the front of a helmet whose wall is upright there, between two heights and two angles.
void add_patch(FencerBody& body, Fabric fabric, const glm::vec2& radii, const glm::vec2& heights,
               const glm::vec2& angles) {
    const auto at = [&](float y) { return Arc{{{0, y, -0.008}, radii, body.head}, angles.x, angles.y}; };
    body.sheet(fabric, {at(heights.x), at(heights.y)}, 1 + static_cast<int>(4 * (angles.y - angles.x)));
}

/// Two glints, which show which way the head faces.
void add_eyes(FencerBody& body, Fabric fabric, const glm::vec2& radii, float y) {
    add_patch(body, fabric, radii, {y - 0.004F, y + 0.004F}, {-0.48F, -0.18F});
    add_patch(body, fabric, radii, {y - 0.004F, y + 0.004F}, {0.18F, 0.48F});
}

void add_collar(FencerBody& body, Fabric fabric) {
    body.tube(fabric, {{{0, 1.44, -0.008}, {0.115, 0.098}, body.chest},
                       {{0, 1.475, -0.004}, {0.098, 0.084}, body.chest},
                       {{0, 1.51, 0}, {0.068, 0.068}, body.chest, body.neck, 0.7F},
                       {{0, 1.56, -0.004}, {0.066, 0.07}, body.neck}});
}

/// A dome over the shoulder, whose lower edge is `radius` from the arm.
void add_shoulder_cap(FencerBody& body, const BodySide& side, Fabric fabric, Fabric edge, float radius) {
    const auto ring = [&](float y, float share) {
        return Ring{side.arm_at(y) + glm::vec3{0.004F * side.out, 0, 0}, glm::vec2(share * radius), side.upper_arm};
    };
    body.tube(fabric,
              {ring(1.37F, 0.96F), ring(1.415F, 1), ring(1.455F, 0.85F), ring(1.482F, 0.52F), ring(1.492F, 0.15F)});
    body.tube(edge, {ring(1.358F, 0.98F), ring(1.376F, 1.02F)});
}

/// Short, with steel on the shoulders.
void add_jacket(FencerBody& body) {
    body.add_trunk();
    body.tube(trim, {body.round_trunk(0.902F, 0.003F), body.round_trunk(0.92F, 0.004F)}, 22);
    add_collar(body, linen);
    for (const BodySide& side : body.limbs) {
        body.add_arm(side, coat, leather, 0);
        add_shoulder_cap(body, side, steel, trim, 0.076F);
        body.add_leg(side, leather);
    }
}

Model sabreur() {
    FencerBody body({{{0.42F, 0.025F, 0.035F}, {0.045F, 0.05F, 0.075F}, brown, brass, bright_steel, black, cream}});
    add_jacket(body);
    // A hussar's braid, which widens toward the shoulders.
    for (const float y : {1.12F, 1.18F, 1.24F, 1.3F, 1.36F}) {
        const float half_angle = 0.36F + 0.9F * (y - 1.12F);
        body.sheet(trim,
                   {{body.round_trunk(y - 0.006F, 0.003F), -half_angle, half_angle},
                    {body.round_trunk(y + 0.006F, 0.003F), -half_angle, half_angle}},
                   6);
    }
    body.ball(steel, {0, 1.635, -0.005}, {0.094, 0.115, 0.108}, body.head);
    body.ball(dark, {0, 1.622, -0.05}, {0.078, 0.096, 0.082}, body.head);
    body.ball(trim, {0, 1.622, -0.056}, {0.088, 0.106, 0.03}, body.head);
    body.ball(coat, {0, 1.68, 0.025}, {0.014, 0.095, 0.125}, body.head);
    body.ball(linen, {0, 1.525, -0.05}, {0.06, 0.05, 0.045}, body.neck);
    for (const float x : {-0.028F, 0.028F}) {
        body.ball(linen, {x, 1.643, -0.122}, {0.017, 0.005, 0.006}, body.head);
    }
    return std::move(body).finish();
}

Model challenger() {
    FencerBody body({{{0.025F, 0.15F, 0.6F}, {0.03F, 0.045F, 0.11F}, brown, cream, bright_steel, black, cream}});
    add_jacket(body);
    body.add_stripe(trim, {{1.05, 1.48}, {-0.85, 0.85}, 0.16F});
    body.add_stripe(trim, {{1.05, 1.48}, {back + 0.85F, back - 0.85F}, 0.16F});
    const auto ring = [&](float y, float x, float z) { return Ring{{0, y, -0.008}, {x, z}, body.head}; };
    body.tube(steel,
              {ring(1.53F, 0.098F, 0.118F), ring(1.56F, 0.09F, 0.11F), ring(1.67F, 0.09F, 0.11F),
               ring(1.71F, 0.076F, 0.092F), ring(1.738F, 0.048F, 0.058F), ring(1.75F, 0.012F, 0.014F)},
              18);
    add_patch(body, dark, {0.092, 0.112}, {1.625, 1.66}, {-0.85, 0.85});
    add_patch(body, dark, {0.092, 0.112}, {1.555, 1.625}, {-0.15, 0.15});
    add_eyes(body, linen, {0.094, 0.114}, 1.643F);
    body.ball(coat, {0, 1.7, 0.035}, {0.02, 0.075, 0.13}, body.head);
    return std::move(body).finish();
}

void add_kettle_hat(FencerBody& body) {
    const auto ring = [&](float y, float radius) { return Ring{{0, y, -0.008}, {radius, radius + 0.014F}, body.head}; };
    // A hood under it leaves only the eyes bare.
    body.tube(linen, {ring(1.52F, 0.06F), ring(1.56F, 0.082F), ring(1.61F, 0.086F), ring(1.68F, 0.086F)}, 18);
    add_patch(body, dark, {0.088, 0.102}, {1.605, 1.675}, {-0.9, 0.9});
    add_eyes(body, steel, {0.09, 0.104}, 1.636F);
    body.tube(steel,
              {ring(1.678F, 0.09F), ring(1.652F, 0.178F), ring(1.654F, 0.186F), ring(1.66F, 0.18F), ring(1.69F, 0.104F),
               ring(1.696F, 0.099F), ring(1.73F, 0.086F), ring(1.758F, 0.054F), ring(1.775F, 0.008F)},
              22);
    body.tube(leather, {ring(1.69F, 0.106F), ring(1.71F, 0.099F)}, 22);
}

Model warden() {
    // The quilting's seams are its trim, and its hood of mail stands in for linen.
    FencerBody body({{{0.055F, 0.22F, 0.05F},
                      {0.05F, 0.04F, 0.03F},
                      brown,
                      {0.018F, 0.1F, 0.028F},
                      bright_steel,
                      black,
                      {0.055F, 0.056F, 0.06F}}});
    body.add_trunk();
    body.add_skirt(0.68F, leather);
    constexpr int seams = 14;
    for (int seam = 0; seam < seams; ++seam) {
        body.add_stripe(trim, {{1.05, 1.42}, glm::vec2(2 * back * static_cast<float>(seam) / seams), 0.022F});
    }
    // The hood's cape.
    body.tube(linen,
              {body.round_trunk(1.375F, 0),
               body.round_trunk(1.37F, 0.014F),
               body.round_trunk(1.41F, 0.018F),
               body.round_trunk(1.465F, 0.026F),
               {{0, 1.51, 0}, {0.08, 0.08}, body.chest, body.neck, 0.7F},
               {{0, 1.56, -0.004}, {0.066, 0.07}, body.neck}},
              22);
    add_kettle_hat(body);
    for (const BodySide& side : body.limbs) {
        body.add_arm(side, coat, leather, 0.007F);
        add_shoulder_cap(body, side, coat, trim, 0.082F);
        for (const auto& [y, radius] : {std::pair{1.22F, 0.0645F}, {1.29F, 0.069F}}) {
            body.sheet(trim,
                       {{{side.arm_at(y), {radius - 0.002F, radius}, side.upper_arm}, -back, back},
                        {{side.arm_at(y + 0.008F), {radius - 0.002F, radius}, side.upper_arm}, -back, back}},
                       14);
        }
        body.add_leg(side, leather);
    }
    return std::move(body).finish();
}

void add_great_helm(FencerBody& body) {
    const auto ring = [&](float y, float radius) { return Ring{{0, y, -0.008}, {radius, radius + 0.016F}, body.head}; };
    body.tube(steel,
              {ring(1.505F, 0.1F), ring(1.51F, 0.104F), ring(1.69F, 0.104F), ring(1.765F, 0.088F), ring(1.77F, 0.084F),
               ring(1.772F, 0.07F)},
              18);
    body.tube(trim, {ring(1.682F, 0.107F), ring(1.696F, 0.106F)}, 18);
    // A cross, with a slit for each eye in its arms, and breaths below.
    add_patch(body, trim, {0.106, 0.122}, {1.622, 1.668}, {-1.05, 1.05});
    add_patch(body, trim, {0.106, 0.122}, {1.51, 1.622}, {-0.13, 0.13});
    for (const float middle : {-0.52F, 0.52F}) {
        add_patch(body, dark, {0.108, 0.124}, {1.635, 1.655}, {middle - 0.42F, middle + 0.42F});
        for (const float angle : {middle - 0.18F, middle, middle + 0.18F}) {
            add_patch(body, dark, {0.106, 0.122}, {1.545, 1.595}, {angle - 0.03F, angle + 0.03F});
        }
    }
}

void add_plate(FencerBody& body, const BodySide& side) {
    body.add_arm(side, steel, steel, 0.003F);
    add_shoulder_cap(body, side, steel, trim, 0.104F);
    for (const float y : {1.27F, 1.315F}) { // Lames, each wider than the one below.
        const float radius = y < 1.3F ? 0.078F : 0.091F;
        body.tube(steel, {{side.arm_at(y), glm::vec2(radius), side.upper_arm},
                          {side.arm_at(y + 0.004F), glm::vec2(radius), side.upper_arm},
                          {side.arm_at(y + 0.06F), glm::vec2(radius - 0.012F), side.upper_arm}});
    }
    body.ball(steel, side.arm_at(1.12F) + glm::vec3{0, 0, 0.012}, {0.062, 0.052, 0.064}, side.forearm);
    body.add_leg(side, steel);
    body.ball(steel, side.leg_at(0.5F) + glm::vec3{0, 0, -0.022}, {0.068, 0.06, 0.066}, side.shin);
}

Model knight() {
    FencerBody body(
        {{{0.52F, 0.32F, 0.03F}, {0.07F, 0.072F, 0.08F}, brown, brass, {0.03F, 0.034F, 0.046F}, black, cream}});
    body.add_trunk();
    body.add_skirt(0.58F, dark);
    for (const float middle : {0.0F, back}) {
        body.add_stripe(dark, {{1.08, 1.42}, glm::vec2(middle), 0.19F});
        body.add_stripe(dark, {{1.27, 1.33}, glm::vec2(middle), 0.72F});
    }
    add_collar(body, steel);
    add_great_helm(body);
    for (const BodySide& side : body.limbs) {
        add_plate(body, side);
    }
    return std::move(body).finish();
}

} // namespace

Model fencer_model(Livery livery) {
    switch (livery) {
    case Livery::warden:
        return warden();
    case Livery::knight:
        return knight();
    case Livery::challenger:
        return challenger();
    case Livery::sabreur:
        break;
    }
    return sabreur();
}

} // namespace marionette::figure
