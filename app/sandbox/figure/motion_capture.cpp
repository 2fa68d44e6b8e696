#include "app/sandbox/figure/motion_capture.hpp"

#include "engine/formats/export.hpp"

namespace marionette::figure {
namespace {

/// As where a converter put a T-pose before the motion, or two clips were joined.
bool is_cut(const BodyInput& from, const BodyInput& to, double seconds) {
    constexpr double fastest_hand = 25; // Metres a second.
    const auto leaps = [&](std::size_t side) {
        return from.grips[side] && to.grips[side] &&
               glm::distance(from.grips[side]->position, to.grips[side]->position) > fastest_hand * seconds;
    };
    return leaps(0) || leaps(1);
}

} // namespace

Moment between(const Moment& from, const Moment& to, double share) {
    Moment moment = share < 0.5 ? from : to;
    const auto blend_all = [&](auto& poses, const auto& first, const auto& second) {
        for (std::size_t i = 0; i < poses.size(); ++i) {
            poses[i] = first[i] && second[i] ? blend(*first[i], *second[i], share) : poses[i];
        }
    };
    moment.input.head = blend(from.input.head, to.input.head, share);
    blend_all(moment.input.grips, from.input.grips, to.input.grips);
    blend_all(moment.input.trackers, from.input.trackers, to.input.trackers);
    return moment;
}

Clip captured_clip(const Humanoid& humanoid, const Performance& performance) {
    constexpr double rounding_frames = 1e-2;
    const Skeleton& skeleton = humanoid.model.skeleton;
    const double interval = 1 / performance.rate;
    const std::vector<double> times =
        formats::frame_times(0, interval, std::floor(performance.duration / interval + rounding_frames) + 1, skeleton);
    Body body(performance.profile);
    std::optional<Retarget> retarget;
    BodyInput last;
    return record_clip(skeleton, times, [&](double time, Pose& pose) {
        const auto [input, fingers] = performance.at(time);
        if (is_cut(std::exchange(last, input), input, interval)) {
            body.reset();
        }
        const BodyPose& solved = body.follow(input, interval);
        if (!retarget) {
            retarget.emplace(skeleton, humanoid.figure, body.proportions(), RetargetOptions{});
        }
        retarget->step(input.head, solved, fingers, interval);
        retarget->local_pose(pose);
    });
}

} // namespace marionette::figure
