#include "ik/skeleton/rotation.hpp"
#include "tests/ik/allocation_count.hpp"
#include "tests/support/catch.hpp"

#include <marionette/animation.hpp>

namespace marionette {
using namespace ik;

TEST_CASE("a clip of frames, tracks and curves is sampled without allocating", "[ik][clip]") {
    const Skeleton skeleton(std::vector<Joint>(3));
    const Clip clip{.end = 1,
                    .frames = {{{0, Property::position, 0}}, 1, {0, 4}},
                    .tracks = {{1, Property::scale, Interpolation::linear, {0, 1}, {1, 1, 1, 5, 1, 1}}},
                    .curves = {{2, Property::position, {Curve{{{0, 0, 8, 8}, {1, 8, 8, 8}}}}}}};
    Pose pose = rest_pose(skeleton);
    const std::size_t before = allocation_count();
    sample(clip, skeleton, 0.25, pose);
    const std::size_t after = allocation_count();
    CHECK(after == before);
    CHECK_THAT(pose[0].position.x, WithinAbs(1, 1e-12));
    CHECK_THAT(pose[1].scale.x, WithinAbs(2, 1e-12));
    CHECK_THAT(pose[2].position.x, WithinAbs(2, 1e-12));
}

TEST_CASE("a clip loops backward too, and a time that is no number is its start", "[ik][clip]") {
    const Clip clip{.start = 1, .end = 3, .frames = {{{0, Property::position, 0}}, 2, {7, 9}}};
    CHECK(looped_time(clip, 4.5) == 1.5);
    CHECK(looped_time(clip, -0.5) == 2.5);
    Pose pose(1);
    sample(clip, Skeleton(std::vector<Joint>(1)), std::nan(""), pose);
    CHECK(pose[0].position.x == 7);
}

TEST_CASE("a recorded clip has tracks only for what moves, and rests until it does", "[ik][clip]") {
    const Skeleton skeleton(std::vector<Joint>(2));
    const Clip clip = record_clip(skeleton, even_times(0, 2, 2), [](double time, Pose& pose) {
        pose[1].orientation = euler_rotation({0, 0, std::max(time - 1, 0.0)});
    });
    REQUIRE(clip.tracks.size() == 1);
    CHECK(clip.tracks[0].times == std::vector{0.0, 0.5, 1.0, 1.5, 2.0});
    Pose pose = rest_pose(skeleton);
    for (const double time : {0.75, 1.2, 2.0}) {
        sample(clip, skeleton, time, pose);
        CHECK_THAT(twist_angle(pose[1].orientation, {0, 0, 1}), WithinAbs(std::max(time - 1, 0.0), 1e-6));
    }
}

} // namespace marionette
