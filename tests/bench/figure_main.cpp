#include "tests/bench/measures.hpp"

#include <exception>

int main() try {
    marionette::measure_body();
    marionette::measure_avatar();
    marionette::measure_skinning();
    return 0;
} catch (const std::exception& failure) {
    std::fprintf(stderr, "%s\n", failure.what());
    return 1;
}
