#pragma once

#include "tests/engine/simulator/client.hpp"

#include <stb_image.h>

#include <memory>

namespace marionette {

/// The generic headset's last picture, at 170x170 for each eye. A pixel is then 0.01 of a tangent, and the left eye's
/// axis is 91.8 pixels across and 72 down. It can be read once the client has gone.
class Screenshot {
public:
    [[nodiscard]] std::map<std::string, std::string> variables() const {
        return {{protocol::simulator_variable::screenshot, file_.path().string()},
                {protocol::simulator_variable::eye_size, "170x170"}};
    }

    [[nodiscard]] glm::ivec3 at(int x, int y) {
        if (!png_) {
            glm::ivec3 size{0};
            png_.reset(stbi_load(file_.path().string().c_str(), &size.x, &size.y, &size.z, 3));
            REQUIRE(size == glm::ivec3{width, 170, 3});
        }
        const stbi_uc* pixel = png_.get() + 3 * (y * width + x);
        return {pixel[0], pixel[1], pixel[2]};
    }

    [[nodiscard]] bool shows(int x, int y, const glm::ivec3& colour) {
        const glm::ivec3 found = at(x, y);
        UNSCOPED_INFO("at " << x << ", " << y << ": " << found.r << " " << found.g << " " << found.b);
        return glm::length(glm::vec3(found - colour)) < 2;
    }

    /// Where the left eye sees a point that is given from that eye, in the head's axes.
    [[nodiscard]] bool shows_at(const Vec3& point, const glm::ivec3& colour) {
        return shows(static_cast<int>(91.8 + 100 * point.x / -point.z), static_cast<int>(72 - 100 * point.y / -point.z),
                     colour);
    }

private:
    static constexpr int width = 340;

    ScratchFile file_{""};
    std::unique_ptr<stbi_uc, void (*)(void*)> png_{nullptr, stbi_image_free};
};

} // namespace marionette
