// The C++ side of python_speed.py: solves for the poses of the joint values on standard input, and prints the
// microseconds of processor time for each.
#include "tests/bench/race.hpp"

#include <marionette/chain.hpp>
#include <marionette/model.hpp>

#include <fmt/format.h>

#include <iostream>
#include <iterator>
#include <valarray>

int main(int count, char** arguments) try {
    using namespace marionette;
    if (count != 3) {
        throw Failure("usage: batch_bench FILE EFFECTOR < VALUES");
    }
    const Model model = load_model(arguments[1], {.shapes = false}).or_throw();
    Chain chain(model.skeleton, model.find(arguments[2]).value_or(no_joint));
    std::vector<double> values{std::istream_iterator<double>(std::cin), std::istream_iterator<double>()};
    std::vector<Rigid> poses(values.size() / chain.size());
    chain.forward(values, poses);
    std::valarray<bool> reached(poses.size());
    const double start = thread_microseconds();
    chain.solve({.poses = poses}, values, {std::begin(reached), reached.size()});
    fmt::print("{}\n", (thread_microseconds() - start) / static_cast<double>(poses.size()));
    return 0;
} catch (const std::exception& failure) {
    std::fprintf(stderr, "%s\n", failure.what());
    return 1;
}
