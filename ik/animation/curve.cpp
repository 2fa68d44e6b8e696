#include "ik/animation/hermite.hpp"

#include <marionette/animation.hpp>

#include <algorithm>
#include <cmath>

namespace marionette {
using namespace ik;
namespace {

/// Holds the end values outside the keys.
double interpolate(const std::vector<CurveKey>& keys, double time) {
    const auto next = std::ranges::upper_bound(keys, time, {}, &CurveKey::time);
    if (next == keys.begin() || next == keys.end()) {
        return next == keys.begin() ? keys.front().value : keys.back().value;
    }
    const CurveKey& last = *(next - 1);
    const double span = next->time - last.time;
    return hermite(last.value, last.slope_out * span, next->slope_in * span, next->value, (time - last.time) / span);
}

} // namespace

double value_at(const Curve& curve, double time) {
    if (curve.keys.empty()) {
        return 0;
    }
    const CurveKey& first = curve.keys.front();
    const CurveKey& last = curve.keys.back();
    const bool early = time < first.time;
    const Extrapolation mode = early ? curve.before : time > last.time ? curve.after : Extrapolation::constant;
    if (mode == Extrapolation::linear) {
        return early ? first.value + first.slope_in * (time - first.time)
                     : last.value + last.slope_out * (time - last.time);
    }
    const double period = last.time - first.time;
    if (mode == Extrapolation::constant || period <= 0) {
        return interpolate(curve.keys, time);
    }
    const double cycles = std::floor((time - first.time) / period);
    const double into_cycle = time - first.time - cycles * period;
    const bool backward = mode == Extrapolation::bounce && std::fmod(cycles, 2) != 0;
    const double offset = mode == Extrapolation::cycle_offset ? cycles * (last.value - first.value) : 0;
    return offset + interpolate(curve.keys, backward ? last.time - into_cycle : first.time + into_cycle);
}

} // namespace marionette
