#pragma once

#include "ik/retarget/humanoid.hpp"
#include "ik/retarget/joint_name.hpp"

namespace marionette::ik {

/// From the top of a limb down. One that is not known is `no_joint`.
using LimbJoints = std::array<int, 3>;
inline constexpr LimbJoints no_limb{no_joint, no_joint, no_joint};

enum class LimbKind : std::uint8_t { arm, leg };

/// Whether it has all three joints, each below the last.
[[nodiscard]] bool is_whole(const Skeleton& skeleton, const LimbJoints& limb);

/// Finds bones by their joints' names, and by which joint hangs from which.
class NamedBones {
public:
    /// The skeleton must outlive it.
    explicit NamedBones(const Skeleton& skeleton) : skeleton_(skeleton), names_(read_joint_names(skeleton)) {}

    [[nodiscard]] std::span<const JointName> names() const { return names_; }

    /// Completes `stated` if it can. If not, it adds only the joints whose names leave no doubt.
    [[nodiscard]] LimbJoints limb(LimbKind kind, std::size_t side, const LimbJoints& stated) const;

    /// `affix` is that of the figure's other bones. These give `no_joint` for a bone that they cannot find.
    [[nodiscard]] int head(std::string_view affix) const;
    /// The hips that the head and the thighs hang from, as far as those are known.
    [[nodiscard]] int hips(int head, const std::array<int, 2>& thighs) const;

    /// Adds the fingers of this hand that `bones` lacks.
    void add_fingers(std::size_t side, int hand, BoneMap& bones) const;

private:
    struct Candidate {
        int joint = no_joint;
        int demerits = 0;
    };

    [[nodiscard]] std::vector<Candidate> candidates(LimbKind kind, std::size_t side, std::size_t bone) const;
    [[nodiscard]] bool belong_together(const LimbJoints& limb, const LimbJoints& stated) const;
    [[nodiscard]] std::array<std::vector<int>, 5> digits_below(std::size_t side, int hand) const;

    const Skeleton& skeleton_;
    std::vector<JointName> names_;
};

} // namespace marionette::ik
