// Leads a robot's tool 10 cm upward at 100 Hz, within its limits, and prints where the tool was and where it ends.
#include <marionette/robot.hpp>

#include <cstdio>
#include <stdexcept>

using namespace marionette;

int main(int argc, char** argv) try {
    if (argc != 2) {
        std::fprintf(stderr, "usage: steer_robot ROBOT.urdf\n");
        return 2;
    }
    const Model model = load_model(argv[1]).or_throw();
    const Robot robot = describe_robot(model);
    Controller controller(model.skeleton, robot.tasks, robot.limits, robot.tasks.posture);

    if (robot.arms.empty()) {
        throw std::runtime_error("it has no arm");
    }
    const Rigid start = controller.tools()[0].pose;
    std::vector<std::optional<Rigid>> targets(robot.arms.size()); // An arm with no target stays still.
    targets[0] = Rigid{{0, 0, 0.1}} * start;
    for (int step = 0; step < 200; ++step) {
        controller.step({.tools = targets}, 0.01); // controller.values() is what a robot would be sent.
    }

    const Vec3& end = controller.tools()[0].pose.position;
    std::printf("start %9.4f %9.4f %9.4f\n", start.position.x, start.position.y, start.position.z);
    std::printf("end   %9.4f %9.4f %9.4f\n", end.x, end.y, end.z);
} catch (const std::exception& error) {
    std::fprintf(stderr, "%s\n", error.what());
    return 1;
}
