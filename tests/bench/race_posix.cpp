#include "tests/bench/race.hpp"

#include <algorithm>
#include <ctime>

namespace marionette {

double thread_microseconds() {
    timespec now{};
    clock_gettime(CLOCK_THREAD_CPUTIME_ID, &now);
    return static_cast<double>(now.tv_sec) * 1e6 + static_cast<double>(now.tv_nsec) / 1e3;
}

std::vector<double> race(const std::vector<Contestant>& contestants, int cases, int batch) {
    std::vector<double> means(contestants.size());
    for (int first = 0; first < cases; first += batch) {
        for (std::size_t index = 0; index < contestants.size(); ++index) {
            const double began = thread_microseconds();
            contestants[index](first, std::min(first + batch, cases));
            means[index] += (thread_microseconds() - began) / cases;
        }
    }
    return means;
}

} // namespace marionette
