#include "engine/formats/bvh/added_positions.hpp"

#include <algorithm>
#include <map>

namespace marionette::formats {
namespace {

constexpr double near_share = 0.25;     ///< Of a bone's length: a position this close to a point is near it.
constexpr double rounding_share = 0.01; ///< Of a length: less than this may be a rounding error.

using Columns = std::vector<std::size_t>;

/// The bone's length along its channels' axes: positive if its positions add to the offset, negative if they replace
/// it, and zero if they show neither. A position within `zero_share` of that length counts as zero.
double evidence_of(const FrameTable& frames, const Columns& columns, const Vec3& whole_offset, double zero_share) {
    Vec3 offset{0};
    for (const std::size_t column : columns) {
        offset[frames.channels[column].axis] = whole_offset[frames.channels[column].axis];
    }
    const double length = glm::length(offset);
    bool starts_at_zero = false;
    std::size_t rows_at_zero = 0;
    for (std::size_t row = 0; row < frames.rows(); ++row) {
        Vec3 position{0};
        for (const std::size_t column : columns) {
            position[frames.channels[column].axis] = frames.values[row * frames.channels.size() + column];
        }
        if (glm::distance(position, offset) <= near_share * length) {
            return -length;
        }
        if (glm::length(position) <= zero_share * length) {
            starts_at_zero = starts_at_zero || row == 0;
            ++rows_at_zero;
        }
    }
    return starts_at_zero || 2 * rows_at_zero > frames.rows() ? length : 0;
}

} // namespace

bool positions_add_to_offsets(const FrameTable& frames, const Skeleton& skeleton) {
    std::map<int, Columns> columns_by_joint;
    for (std::size_t column = 0; column < frames.channels.size(); ++column) {
        const Channel& channel = frames.channels[column];
        if (channel.property == Property::position && skeleton[channel.joint].parent != no_joint) {
            columns_by_joint[channel.joint].push_back(column);
        }
    }
    const auto evidence = [&](double zero_share) {
        double sum = 0;
        for (const auto& [joint, columns] : columns_by_joint) {
            sum += evidence_of(frames, columns, skeleton[joint].origin.position, zero_share);
        }
        return sum;
    };
    double longest = 0;
    double total = 0;
    for (const Joint& joint : skeleton.joints()) {
        const double length = joint.parent == no_joint ? 0 : glm::length(joint.origin.position);
        longest = std::max(longest, length);
        total += joint.kind == JointKind::fixed ? 0 : length;
    }
    // A few bones may well be near zero, as are the hips of someone who lies on the floor, under a root that stays
    // there.
    return evidence(rounding_share) > rounding_share * longest || evidence(near_share) > 2 * total / 3;
}

void add_offsets_to_positions(FrameTable& frames, const Skeleton& skeleton) {
    for (std::size_t index = 0; index < frames.values.size(); ++index) {
        const Channel& channel = frames.channels[index % frames.channels.size()];
        if (channel.property == Property::position) {
            frames.values[index] += static_cast<float>(skeleton[channel.joint].origin.position[channel.axis]);
        }
    }
}

} // namespace marionette::formats
