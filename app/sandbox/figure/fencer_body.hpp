// What every fencer's livery is built on: the skeleton, and the shapes of the trunk and the limbs.
#pragma once

#include "app/sandbox/figure/loft.hpp"

namespace marionette::figure {

/// Each is one part of the model, in one colour.
enum class Fabric : std::uint8_t { coat, breeches, leather, trim, steel, dark, linen };
using Palette = std::array<glm::vec3, 7>; ///< Linear, in the order of Fabric.

/// The joints of an arm and a leg.
struct BodySide {
    float out = 0; ///< -1 on the left, and 1 on the right.
    int collar = no_joint;
    int upper_arm = no_joint;
    int forearm = no_joint;
    int hand = no_joint;
    int thigh = no_joint;
    int shin = no_joint;
    int foot = no_joint;

    /// The middle of the limb at a height, at rest.
    [[nodiscard]] glm::vec3 arm_at(float y) const;
    [[nodiscard]] glm::vec3 leg_at(float y) const;
};

/// A band of cloth on the trunk, between two heights. Its angles are those of an Arc, and change evenly on the way up.
struct Stripe {
    glm::vec2 heights{0};
    glm::vec2 middles{0}; ///< At the bottom, and at the top.
    float half_angle = 0;
};

class FencerBody {
public:
    /// It starts as a bare skeleton.
    explicit FencerBody(const Palette& palette);

    void tube(Fabric fabric, std::initializer_list<Ring> rings, int sides = 14);
    void sheet(Fabric fabric, std::initializer_list<Arc> arcs, int columns);
    void ball(Fabric fabric, const glm::vec3& centre, const glm::vec3& radii, int joint);

    /// A ring `lift` metres outside the coat, which bends as the coat does at that height.
    [[nodiscard]] Ring round_trunk(float y, float lift) const;

    /// The coat down to the hips, with a belt.
    void add_trunk();
    void add_stripe(Fabric fabric, const Stripe& stripe);
    /// Each half follows its own thigh, so that a lunge parts them and no knee comes through.
    void add_skirt(float hem_y, Fabric border);
    /// `padding` is added to the sleeve's radius.
    void add_arm(const BodySide& side, Fabric sleeve, Fabric glove, float padding);
    void add_leg(const BodySide& side, Fabric boot);

    /// Leaves out the fabrics that were not used.
    [[nodiscard]] Model finish() &&;

    int hips = no_joint;
    int spine = no_joint;
    int chest = no_joint;
    int neck = no_joint;
    int head = no_joint;
    std::array<BodySide, 2> limbs;

private:
    int add_joint(const std::string& name, int parent, const Vec3& place);
    Part& part(Fabric fabric) { return model_.parts[static_cast<std::size_t>(fabric)]; }

    Model model_;
    std::vector<Joint> joints_;
    std::vector<Vec3> places_;
};

} // namespace marionette::figure
