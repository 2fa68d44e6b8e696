#pragma once

#include "app/scenery/shapes.hpp"

#include <random>

namespace marionette::sandbox::duel {

class Sparks {
public:
    /// `strength` is from 0 to 1.
    void burst(const Vec3& position, double strength, const glm::vec3& colour);
    void step(double dt);
    void draw(const scenery::Shapes& shapes, DrawList& list) const;

private:
    struct Spark {
        Vec3 position{0};
        Vec3 velocity{0};
        glm::vec3 colour{0};
        double seconds_left = 0;
    };

    std::array<Spark, 96> sparks_;
    std::size_t next_ = 0;
    std::minstd_rand random_;
};

} // namespace marionette::sandbox::duel
