#include "app/sandbox/scenes/duel/sparks.hpp"

namespace marionette::sandbox::duel {

void Sparks::burst(const Vec3& position, double strength, const glm::vec3& colour) {
    const auto chance = [&] { return static_cast<double>(random_()) / std::minstd_rand::max(); };
    for (int count = 2 + static_cast<int>(32 * strength); count > 0; --count) {
        const Vec3 way{chance() - 0.5, chance() - 0.35, chance() - 0.5};
        const glm::vec3 heat = glm::mix(colour, glm::vec3(1), static_cast<float>(0.5 * chance() * chance()));
        sparks_[next_++ % sparks_.size()] = {position + 0.03 * way, way * (2 + 3 * strength), heat,
                                             0.2 + 0.3 * chance()};
    }
}

void Sparks::step(double dt) {
    for (Spark& spark : sparks_) {
        spark.seconds_left -= dt;
        if (spark.seconds_left > 0) {
            spark.velocity = spark.velocity * std::exp(-3 * dt) - Vec3{0, 4 * dt, 0};
            spark.position += spark.velocity * dt;
        }
    }
}

void Sparks::draw(const scenery::Shapes& shapes, DrawList& list) const {
    for (const Spark& spark : sparks_) {
        if (spark.seconds_left > 0) {
            list.items.push_back(shapes.line(spark.position, spark.position + 0.03 * spark.velocity,
                                             0.001 + 0.012 * spark.seconds_left, spark.colour));
        }
    }
}

} // namespace marionette::sandbox::duel
