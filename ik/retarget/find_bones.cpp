// Joins what is stated, what the names say and what the shape suggests, one limb at a time.
#include "ik/retarget/humanoid_names.hpp"
#include "ik/retarget/humanoid_shape.hpp"

namespace marionette {
using namespace ik;
namespace {

using LimbPair = std::array<LimbJoints, 2>;

const LimbParts& parts_of(LimbKind kind) {
    return kind == LimbKind::arm ? arm_parts : leg_parts;
}

int joint_of(const BoneMap& bones, std::string_view name) {
    const auto bone = bones.find(name);
    return bone == bones.end() ? no_joint : bone->second;
}

LimbJoints limb_in(const BoneMap& bones, LimbKind kind, std::size_t side) {
    LimbJoints limb{};
    std::ranges::transform(parts_of(kind), limb.begin(),
                           [&](std::string_view part) { return joint_of(bones, bone_name(side, part)); });
    return limb;
}

LimbJoints filled(LimbJoints limb, const LimbJoints& from) {
    std::ranges::transform(limb, from, limb.begin(), [](int own, int other) { return own == no_joint ? other : own; });
    return limb;
}

class BoneFinder {
public:
    BoneFinder(const Skeleton& skeleton, std::span<const Vec3> places, BoneMap known)
        : skeleton_(skeleton), places_(places), named_(skeleton), found_{std::move(known)} {}

    FoundBones find() && {
        const LimbPair arms = named_pair(LimbKind::arm);
        const LimbPair legs = named_pair(LimbKind::leg);
        by_shape_ = bones_by_shape(skeleton_, places_, named_.names(), leftward(arms, legs));
        add_limbs(LimbKind::arm, arms);
        add_limbs(LimbKind::leg, legs);
        drop_broken_legs();
        add_trunk();
        for (std::size_t side = 0; side < 2; ++side) {
            if (const int hand = joint_of(found_.bones, bone_name(side, "Hand")); hand != no_joint) {
                named_.add_fingers(side, hand, found_.bones);
            }
        }
        return std::move(found_);
    }

private:
    [[nodiscard]] LimbPair named_pair(LimbKind kind) const {
        return {named_.limb(kind, 0, limb_in(found_.bones, kind, 0)),
                named_.limb(kind, 1, limb_in(found_.bones, kind, 1))};
    }

    [[nodiscard]] std::optional<Vec3> leftward(const LimbPair& arms, const LimbPair& legs) const {
        for (const auto& [left, right] : {arms, legs}) {
            for (std::size_t bone = 0; bone < left.size(); ++bone) {
                if (left[bone] != no_joint && right[bone] != no_joint) {
                    return places_[left[bone]] - places_[right[bone]];
                }
            }
        }
        return std::nullopt;
    }

    void add(const std::string& name, int joint, bool is_guess) {
        if (joint != no_joint && found_.bones.emplace(name, joint).second && is_guess) {
            found_.guessed.push_back(name);
        }
    }

    /// Between a known top and end, the elbow or knee is the joint that is farthest from both.
    [[nodiscard]] LimbJoints with_middle(LimbJoints limb) const {
        if (limb[0] == no_joint || limb[1] != no_joint || limb[2] == no_joint ||
            !is_below(skeleton_, limb[2], limb[0])) {
            return limb;
        }
        double farthest = 0;
        for (int joint = skeleton_[limb[2]].parent; joint != limb[0]; joint = skeleton_[joint].parent) {
            const double nearer = std::min(glm::distance(places_[joint], places_[limb[0]]),
                                           glm::distance(places_[joint], places_[limb[2]]));
            if (nearer > farthest && !named_.names()[joint].is_helper) {
                farthest = nearer;
                limb[1] = joint;
            }
        }
        return limb;
    }

    void add_limbs(LimbKind kind, const LimbPair& named) {
        for (std::size_t side = 0; side < 2; ++side) {
            const LimbJoints shaped = limb_in(by_shape_, kind, side);
            const std::array choices{with_middle(named[side]), filled(named[side], shaped),
                                     filled(limb_in(found_.bones, kind, side), shaped)};
            const auto* const whole = std::ranges::find_if(choices, [&](const LimbJoints& limb) {
                return is_whole(skeleton_, limb) && (limb == named[side] || !takes_from_others(limb, kind, side));
            });
            const LimbJoints& limb = whole == choices.end() ? named[side] : *whole;
            for (std::size_t bone = 0; bone < limb.size(); ++bone) {
                add(bone_name(side, parts_of(kind)[bone]), limb[bone], limb[bone] != named[side][bone]);
            }
        }
    }

    [[nodiscard]] bool takes_from_others(const LimbJoints& limb, LimbKind kind, std::size_t side) const {
        const LimbJoints own = limb_in(found_.bones, kind, side);
        return std::ranges::any_of(limb, [&](int joint) {
            return std::ranges::count(own, joint) == 0 &&
                   std::ranges::any_of(bone_names(), [&](auto& name) { return joint_of(found_.bones, name) == joint; });
        });
    }

    /// Incomplete legs cannot walk.
    void drop_broken_legs() {
        if (is_whole(skeleton_, limb_in(found_.bones, LimbKind::leg, 0)) &&
            is_whole(skeleton_, limb_in(found_.bones, LimbKind::leg, 1))) {
            return;
        }
        for (std::size_t side = 0; side < 2; ++side) {
            for (const std::string_view part : leg_parts) {
                found_.bones.erase(bone_name(side, part));
                std::erase(found_.guessed, bone_name(side, part));
            }
        }
    }

    void add_trunk() {
        const BoneMap& bones = found_.bones;
        const int hand = joint_of(bones, "leftHand");
        add("head", named_.head(hand == no_joint ? "" : named_.names()[hand].affix), false);
        add("head", joint_of(by_shape_, "head"), true);
        // Where the legs meet the spine is as sure as the legs are, unless its own name confirms it.
        const int hips =
            named_.hips(joint_of(bones, "head"), {joint_of(bones, "leftUpperLeg"), joint_of(bones, "rightUpperLeg")});
        add("hips", hips,
            hips != no_joint && named_.names()[hips].part != NamedPart::hips &&
                std::ranges::count(found_.guessed, "leftUpperLeg") > 0);
        add("hips", joint_of(by_shape_, "hips"), true);
    }

    const Skeleton& skeleton_;
    std::span<const Vec3> places_;
    NamedBones named_;
    BoneMap by_shape_;
    FoundBones found_;
};

} // namespace

FoundBones find_bones(const Skeleton& skeleton, std::span<const Vec3> places, BoneMap known) {
    return BoneFinder(skeleton, places, std::move(known)).find();
}

BoneMap find_humanoid(const Skeleton& skeleton, std::span<const Vec3> places, BoneMap known) {
    return find_bones(skeleton, places, std::move(known)).bones;
}

} // namespace marionette
