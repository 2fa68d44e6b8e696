#pragma once

#include <marionette/skeleton.hpp>

namespace marionette::ik {

/// A pose in generalised coordinates, with all that forward kinematics makes of it.
struct Configuration {
    Transform base;             ///< Where the skeleton's own space is.
    std::vector<double> values; ///< One for each degree of freedom. The base's six are not used.
    Pose pose;
    std::vector<Transform> frames;
    /// For each joint, the axis of each of its degrees of freedom: its velocity for a unit rate of that one.
    std::vector<std::array<Vec3, 3>> axes;
};

/// A skeleton on a floating base, as a list of degrees of freedom whose limits are all simple bounds. The first three
/// move the base, and the next three turn it. A ball in a cone has outward swing, sideways swing and twist, so that the
/// cone bounds only the first. A free joint turns as a ball does, and keeps its position.
class Articulation {
public:
    static constexpr int base_freedoms = 6;

    enum class Kind : std::uint8_t { rigid, hinge, slider, euler, cone };

    struct Link {
        int parent = no_joint;
        Kind kind = Kind::rigid;
        int first = 0; ///< Its first degree of freedom. A mimic has its source's.
        int count = 0;
        Transform origin;
        Vec3 axis{1, 0, 0};
        std::array<Vec3, 2> swing_axes{}; ///< Of a cone: a swing's two values are along these.
        Mimic gearing;                    ///< From the degree of freedom's value to the joint's.
    };

    /// Whatever `pose` has beyond the joints' degrees of freedom, such as a clip's scales, stays as it is. So do the
    /// joints of `locked`.
    Articulation(const Skeleton& skeleton, std::span<const Transform> pose, const Transform& base,
                 std::span<const int> locked);

    /// That pose, within the limits.
    [[nodiscard]] const Configuration& start() const { return start_; }
    [[nodiscard]] std::span<const Link> links() const { return links_; }
    [[nodiscard]] int freedoms() const { return static_cast<int>(ranges_.size()); }

    /// For each degree of freedom: how far it may step, and how far it is from `reference`.
    void measure(const Configuration& at, const Configuration& reference, std::span<Range> room,
                 std::span<double> offsets) const;

    /// The base turns about `pivot`. The limits hold afterwards, whatever the step.
    void advance(Configuration& moved, std::span<const double> step, const Vec3& pivot) const;

private:
    void add_link(const Joint& joint, const Transform& local, const Vec3& bone);
    void update_frames(Configuration& moved) const;

    std::vector<Link> links_;
    std::vector<Range> ranges_; ///< A cone's first is its swing's length.
    Configuration start_;
};

} // namespace marionette::ik
