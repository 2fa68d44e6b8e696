#include "app/sandbox/shell/timings.hpp"

#include <algorithm>
#include <utility>

namespace marionette::sandbox {

void Timings::add(const timing::FrameCost& cost) {
    constexpr double sample_s = 0.25;
    const auto blend_in = [&](auto& means, const auto& times) {
        for (std::size_t stage = 0; stage < means.size(); ++stage) {
            means[stage] += (times[stage] - means[stage]) / frames_;
        }
    };
    ++frames_;
    blend_in(sum_.mean.cpu, cost.cpu);
    blend_in(sum_.mean.gpu, cost.gpu);
    sum_.worst_own = std::max(sum_.worst_own, cost.own());
    sum_.frame = std::accumulate(cost.cpu.begin(), cost.cpu.end(), sum_.frame);
    if (sum_.frame >= sample_s) {
        if (history_.size() == history_length) {
            history_.erase(history_.begin());
        }
        sum_.frame /= std::exchange(frames_, 0);
        history_.push_back(std::exchange(sum_, {}));
    }
}

} // namespace marionette::sandbox
