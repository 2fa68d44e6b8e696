// Reads a file in any format, and prints where its joints are at the end of its first clip, or else at rest.
#include <marionette/model.hpp>

#include <cstdio>

using namespace marionette;

int main(int argc, char** argv) try {
    if (argc != 2) {
        std::fprintf(stderr, "usage: play_file FILE\n");
        return 2;
    }
    const Model model = load_model(argv[1], {.shapes = false}).or_throw();
    Pose pose = rest_pose(model.skeleton);
    if (!model.clips.empty()) {
        sample(model.clips.front(), model.skeleton, model.clips.front().end, pose);
    }
    const std::vector<glm::dmat4> world = world_matrices(model.skeleton, pose);
    for (int joint = 0; joint < model.skeleton.size(); ++joint) {
        const Vec3 at = world[joint][3];
        std::printf("%-16s %9.4f %9.4f %9.4f\n", model.skeleton[joint].name.c_str(), at.x, at.y, at.z);
    }
} catch (const std::exception& error) {
    std::fprintf(stderr, "%s\n", error.what());
    return 1;
}
