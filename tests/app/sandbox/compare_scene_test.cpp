#include "app/sandbox/scenes/compare/compare.hpp"
#include "tests/support/catch.hpp"

namespace marionette {
using namespace sandbox;

TEST_CASE("paused, each solver does one iteration when asked and none otherwise") {
    CompareScene scene(6, {{0, 1.6, 0}}, [] { return 0.0; });
    Feedback feedback;
    const auto step = [&] { scene.step({.input = {}, .dt = 1.0 / 90}, feedback); };
    scene.set_paused(true);
    scene.straighten();
    step();
    const Readings straight = scene.readings();
    CHECK(scene.history().empty());

    scene.iterate_once();
    step();
    const Readings once = scene.readings();
    step();
    REQUIRE(scene.history().size() == 1);
    for (std::size_t i = 0; i < compared_solvers.size(); ++i) {
        CAPTURE(compared_solvers[i].name);
        CHECK(once[i].iterations == 1);
        CHECK(once[i].error < straight[i].error);
        CHECK((once[i].error < 1e-9) == (compared_solvers[i].solver == SolverKind::analytic));
        CHECK(scene.readings()[i].error == once[i].error);
    }

    scene.set_paused(false);
    step();
    for (const Reading& reading : scene.readings()) {
        CHECK(reading.error < 1e-4);
    }
}

} // namespace marionette
