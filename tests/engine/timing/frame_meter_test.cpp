#include "engine/timing/frame_meter.hpp"

#include "tests/support/catch.hpp"

#include <thread>

namespace marionette {
using namespace platform;
using namespace timing;

TEST_CASE("time in the driver is not charged to the stage that called it, and the stages add up to the whole") {
    const Stopwatch whole;
    FrameMeter meter;
    double inside = 0;
    {
        const InStage stage(CpuStage::record);
        inside = call_in(CpuStage::driver, [] {
            const Stopwatch sleeping;
            std::this_thread::sleep_for(std::chrono::milliseconds(2));
            return sleeping.seconds();
        });
    }
    const FrameCost cost = meter.lap();
    CHECK(cost.of(CpuStage::driver) >= inside);
    CHECK(cost.of(CpuStage::record) > 0);
    CHECK(cost.of(CpuStage::step) == 0);
    CHECK(cost.own() + cost.of(CpuStage::driver) <= whole.seconds());
}

TEST_CASE("only allocations in our own stages, on the meter's own thread, are counted") {
    FrameMeter meter;
    FrameMeter::count_allocation();
    {
        const InStage stage(CpuStage::panel);
        call_in(CpuStage::runtime, FrameMeter::count_allocation);
        FrameMeter::count_allocation();
    }
    std::thread(FrameMeter::count_allocation).join();
    CHECK(meter.lap().allocations == 2);
    CHECK(meter.lap().allocations == 0);
}

} // namespace marionette
