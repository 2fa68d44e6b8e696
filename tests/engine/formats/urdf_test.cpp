#include "engine/formats/readers.hpp"
#include "tests/support/catch.hpp"

namespace marionette {
using namespace formats;

TEST_CASE("mimics follow a later source, at rest and after it moves") {
    const Model model = parse_urdf(R"(<robot><link name="a"/><link name="b"/><link name="c"/>
        <joint name="rack" type="prismatic"><parent link="a"/><child link="b"/><limit/>
          <mimic joint="pinion" multiplier="-2" offset="1"/></joint>
        <joint name="pinion" type="revolute"><parent link="a"/><child link="c"/><limit lower="1" upper="5"/></joint>
        </robot>)",
                                   "r.urdf")
                            .or_throw();
    const Skeleton& skeleton = model.skeleton;
    REQUIRE(model.find("c") == 2);
    CHECK(skeleton[1].limits[0].min == -9);
    CHECK(skeleton[1].limits[0].max == -1);

    Pose pose = rest_pose(skeleton);
    CHECK(glm::distance(pose[1].position, Vec3(-1, 0, 0)) < 1e-12);
    pose[2] = local_transform(skeleton[2], {4});
    follow_mimics(skeleton, pose);
    CHECK(glm::distance(pose[1].position, Vec3(-7, 0, 0)) < 1e-12);
}

} // namespace marionette
