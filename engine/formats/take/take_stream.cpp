#include "engine/formats/take/take_stream.hpp"

#include "engine/formats/take/take_reader.hpp"

#include <algorithm>
#include <limits>

namespace marionette::formats {
namespace {

constexpr std::size_t block_lines = 1024;

using Devices = std::array<DeviceTracks, 3 + tracker_names.size()>;

template <typename T>
void add_first_key(const TakeTrack<T>& from, TakeTrack<T>& to) {
    if (!from.empty()) {
        to.push_back(from.front());
    }
}

/// Adds the keys that the poses at the end of `earlier` move toward.
void add_next_keys(const DeviceTracks& later, DeviceTracks& earlier) {
    earlier.given = earlier.given || later.given;
    add_first_key(later.position, earlier.position);
    add_first_key(later.orientation, earlier.orientation);
}

/// For each block of lines, the first position and orientation of each device from there on.
std::vector<Devices> survey(const std::filesystem::path& path) {
    std::vector<Devices> blocks;
    TakeReader reader(path);
    Take take;
    for (bool more = true; more; take.forget_the_past()) {
        more = reader.read_lines(block_lines, take);
        Devices& block = blocks.emplace_back();
        for (std::size_t device = 0; device < block.size(); ++device) {
            add_next_keys(std::exchange(*take.devices()[device], {}), block[device]);
        }
    }
    for (std::size_t block = blocks.size() - 1; block > 0; --block) {
        for (std::size_t device = 0; device < blocks[block].size(); ++device) {
            add_next_keys(blocks[block][device], blocks[block - 1][device]);
        }
    }
    return blocks;
}

/// Whether each pose has a key at the last moment, so that the moments before it need no later line.
bool ends_with_every_pose(Take& take) {
    const auto is_at_end = [&](const auto& track) {
        return !track.empty() && track.back().time >= take.line_times.back();
    };
    const auto is_complete = [&](const DeviceTracks& device) {
        return is_at_end(device.position) && is_at_end(device.orientation);
    };
    return is_complete(take.head) && std::ranges::all_of(take.hands, is_complete) &&
           std::ranges::all_of(take.trackers,
                               [&](const DeviceTracks& tracker) { return !tracker.given || is_complete(tracker); });
}

void hand_over(const Take& take, std::size_t moment, std::size_t lines, const MomentHandler& handle) {
    RigState rig = take.rig_at(take.line_times[moment]);
    for (ControllerState& hand : rig.hands) {
        hand.aim.reset();
    }
    handle(take, take.line_times[moment], rig, lines);
}

/// A pose that a line leaves out is on its way to the next line that gives it, however far ahead. So the file is
/// surveyed first, unless every block ends with all the poses, as a recording's do.
Take stream_file(const std::filesystem::path& path, const MomentHandler& handle) {
    std::vector<Devices> ahead;
    TakeReader reader(path);
    Take take;
    bool more = true;
    for (std::size_t next_block = 1; more; ++next_block, take.forget_the_past()) {
        more = reader.read_lines(block_lines, take);
        Take block = take;
        if (more && ahead.empty() && !ends_with_every_pose(take)) {
            ahead = survey(path);
        }
        for (std::size_t device = 0; next_block < ahead.size() && device < ahead[next_block].size(); ++device) {
            add_next_keys(ahead[next_block][device], *block.devices()[device]);
        }
        // The last moment waits, as the next block may have more lines at its time.
        for (std::size_t moment = 0; moment + (more ? 1 : 0) < block.line_times.size(); ++moment) {
            hand_over(block, moment, block.line_counts[moment], handle);
        }
    }
    return take;
}

Take stream_pipe(const std::filesystem::path& path, const MomentHandler& handle) {
    TakeReader reader(path, std::numeric_limits<std::size_t>::max());
    Take take;
    while (reader.read_lines(1, take)) {
        take.forget_the_past();
        hand_over(take, 0, 1, handle);
    }
    return take;
}

} // namespace

std::vector<std::string> stream_take(const std::filesystem::path& path, const MomentHandler& handle) {
    std::error_code missing;
    const bool is_pipe = path == "-" || std::filesystem::is_other(path, missing);
    return (is_pipe ? stream_pipe : stream_file)(path, handle).warnings;
}

} // namespace marionette::formats
