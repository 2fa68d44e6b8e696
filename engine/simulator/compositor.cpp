#include "engine/simulator/compositor.hpp"

#include "engine/formats/image/png.hpp"
#include "engine/platform/log.hpp"
#include "engine/simulator/blending.hpp"

#include <cmath>

namespace marionette::simulator {
namespace {

FieldOfView tangents_of(const XrFovf& fov) {
    return {std::tan(fov.angleLeft), std::tan(fov.angleRight), std::tan(fov.angleUp), std::tan(fov.angleDown)};
}

/// From (x, y, 1), with the top left at (0, 0) and the bottom right at (1, 1), to that point on the plane z = -1.
glm::dmat3 plane_from_image(const FieldOfView& fov) {
    return {{fov.right - fov.left, 0, 0}, {0, fov.down - fov.up, 0}, {fov.left, fov.up, -1}};
}

/// Nothing for a quad that is seen from behind.
std::optional<glm::dmat3> image_from_eye(const Layer& layer, const Rigid& stage_from_layer, const Camera& eye) {
    const Rigid layer_from_eye = inverse(stage_from_layer) * eye.pose;
    FieldOfView spanned;
    if (const auto* size = std::get_if<XrExtent2Df>(&layer.shape)) {
        const Vec3& from = layer_from_eye.position;
        if (from.z <= 0) {
            return std::nullopt;
        }
        spanned = {(-size->width / 2 - from.x) / from.z, (size->width / 2 - from.x) / from.z,
                   (size->height / 2 - from.y) / from.z, (-size->height / 2 - from.y) / from.z};
    } else {
        spanned = tangents_of(std::get<XrFovf>(layer.shape)); // Treated as infinitely far, so only rotation moves it.
    }
    return glm::inverse(plane_from_image(spanned)) * glm::mat3_cast(layer_from_eye.orientation) *
           plane_from_image(eye.fov);
}

Alpha alpha_of(const Layer& layer) {
    if ((layer.flags & XR_COMPOSITION_LAYER_BLEND_TEXTURE_SOURCE_ALPHA_BIT) == 0) {
        return Alpha::ignored;
    }
    return (layer.flags & XR_COMPOSITION_LAYER_UNPREMULTIPLIED_ALPHA_BIT) == 0 ? Alpha::premultiplied : Alpha::straight;
}

} // namespace

void Compositor::show(std::vector<Layer> layers, XrTime display_time) {
    if (layers.empty()) {
        return;
    }
    const Headset& headset = world_.headset;
    const RigState rig = world_.timeline->rig_at(display_time);
    frame_.eye_size = headset.eye_size;
    frame_.pixels.assign(2 * byte_count(headset.eye_size), 0);
    for (const std::size_t side : both_sides) {
        frame_.eyes[side] = {rig.head * headset.head_from_eye(side), tangents_of(headset.field_of_view(side))};
    }
    // Protected content is never captured.
    std::erase_if(layers, [](const Layer& layer) {
        return (layer.swapchain->info.createFlags & XR_SWAPCHAIN_CREATE_PROTECTED_CONTENT_BIT) != 0;
    });
    const std::vector<Picture> images = layers.empty() ? std::vector<Picture>() : readback_.read(layers);
    const std::size_t eye_row_bytes = byte_count({headset.eye_size.width, 1});
    for (std::size_t i = 0; i < layers.size(); ++i) {
        const Layer& layer = layers[i];
        const std::int64_t format = layer.swapchain->info.format;
        const bool linear = format == VK_FORMAT_B8G8R8A8_UNORM || format == VK_FORMAT_R8G8B8A8_UNORM;
        const std::optional<Rigid> space = layer.space->locate(rig, display_time);
        for (const std::size_t side : both_sides) {
            const auto mapping = space && layer.seen_by[side]
                                     ? image_from_eye(layer, *space * layer.pose, frame_.eyes[side])
                                     : std::nullopt;
            if (mapping) {
                blend_layer({images[i], linear, alpha_of(layer), *mapping},
                            {&frame_.pixels[side * eye_row_bytes], headset.eye_size, 2 * eye_row_bytes});
            }
        }
    }
    unsaved_ = true;
    if (world_.parent) {
        world_.parent->write(frame_);
    }
}

void Compositor::save_screenshot() noexcept {
    if (!world_.screenshot || !std::exchange(unsaved_, false)) {
        return;
    }
    try {
        platform::OutputFile file(*world_.screenshot);
        file.write(formats::encode_png(frame_.picture()));
        file.publish();
    } catch (const std::exception& failure) {
        platform::log_line(failure.what());
    }
}

} // namespace marionette::simulator
