#include "engine/formats/bvh/added_positions.hpp"

#include <algorithm>
#include <map>

namespace marionette::formats {
namespace {

constexpr double near_share = 0.25;     ///< Of a bone's length: a position this close to a point counts as at it.
constexpr double shortest_share = 1e-3; ///< Of the longest bone: a shorter offset may be a rounding error.

using Columns = std::vector<std::size_t>;

/// The bone's length along its channels' axes: positive if its positions add to the offset, and negative if they
/// replace it. Zero if they show neither.
double evidence_of(const FrameTable& frames, const Columns& columns, const Vec3& whole_offset) {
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
        if (glm::length(position) <= near_share * length) {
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
    double longest = 0;
    for (const Joint& joint : skeleton.joints()) {
        longest = std::max(longest, joint.parent == no_joint ? 0 : glm::length(joint.origin.position));
    }
    double evidence = 0;
    for (const auto& [joint, columns] : columns_by_joint) {
        evidence += evidence_of(frames, columns, skeleton[joint].origin.position);
    }
    return evidence > shortest_share * longest;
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
