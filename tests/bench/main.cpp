#include "tests/bench/measures.hpp"

#include <exception>

int main(int count, char** arguments) {
    try {
        for (int index = 1; index < count; ++index) {
            marionette::measure_robot(arguments[index]);
        }
        marionette::measure_ball_trees();
        marionette::measure_ball_chain();
        marionette::measure_scaling();
        marionette::measure_limbs();
        return 0;
    } catch (const std::exception& failure) {
        std::fprintf(stderr, "%s\n", failure.what());
        return 1;
    }
}
