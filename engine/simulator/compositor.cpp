#include "engine/simulator/compositor.hpp"

#include "engine/formats/image/png.hpp"
#include "engine/platform/log.hpp"

#include <cmath>
#include <cstring>
#include <utility>

namespace marionette::simulator {
namespace {

/// One eye's pixels, which are sRGB in BGRA order, and its rays in a layer's frame.
struct Eye {
    std::uint8_t* first = nullptr;
    Extent size;
    std::size_t row_bytes = 0;
    Vec3 position{0};
    glm::dmat3 direction_from_image{1}; ///< From (x, y, 1), with the top left at (0, 0) and the bottom right at (1, 1).

    [[nodiscard]] std::uint8_t* row(int y) const { return first + static_cast<std::size_t>(y) * row_bytes; }
};

bool has_flag(const Layer& layer, XrCompositionLayerFlags flag) {
    return (layer.flags & flag) != 0;
}

bool is_tinted(const Layer& layer) {
    return layer.colour_scale != glm::vec4(1) || layer.colour_bias != glm::vec4(0);
}

/// Whether eye and image pixels coincide, as when a program submits the recommended size, pose and field of view.
bool is_pixel_aligned(const Layer& layer, const Texels& image, const Eye& eye) {
    constexpr double tolerance = 0.02; // Pixels.
    const auto* view = std::get_if<ViewShape>(&layer.shape);
    const glm::dvec2 size(eye.size.width, eye.size.height);
    const std::array<glm::dvec2, 4> corners{{{0, 0}, {1, 0}, {0, 1}, {1, 1}}};
    return view != nullptr && image.size == eye.size && std::ranges::all_of(corners, [&](const glm::dvec2& corner) {
               const glm::dvec2 pixel = (corner * (size - 1.0) + 0.5) / size;
               const auto seen = view->hit(eye.position, eye.direction_from_image * Vec3(pixel, 1));
               return seen && glm::length((seen->place - pixel) * size) < tolerance;
           });
}

void write_pixel(const glm::vec3& colour, std::uint8_t* pixel) {
    pixel[0] = to_srgb(colour.b);
    pixel[1] = to_srgb(colour.g);
    pixel[2] = to_srgb(colour.r);
}

void copy_over(const Texels& image, const Eye& eye) {
    const bool is_srgb = image.format == TexelFormat::srgb_bgra8 || image.format == TexelFormat::srgb_rgba8;
    const std::size_t row_bytes = byte_count({eye.size.width, 1});
    for (int y = 0; y < eye.size.height; ++y) {
        std::uint8_t* row = eye.row(y);
        if (is_srgb) {
            std::memcpy(row, image.row(y), row_bytes);
            for (std::size_t i = 0; image.format == TexelFormat::srgb_rgba8 && i < row_bytes; i += 4) {
                std::swap(row[i], row[i + 2]);
            }
        } else {
            for (int x = 0; x < eye.size.width; ++x) {
                write_pixel(image.at(x, y), row + byte_count({x, 1}));
            }
        }
    }
}

/// A bilinear sample, as linear premultiplied RGBA.
glm::vec4 sample(const Layer& layer, const Texels& image, const ImagePoint& point) {
    const bool blends = has_flag(layer, XR_COMPOSITION_LAYER_BLEND_TEXTURE_SOURCE_ALPHA_BIT);
    const bool is_straight = has_flag(layer, XR_COMPOSITION_LAYER_UNPREMULTIPLIED_ALPHA_BIT);
    const auto texel = [&](int x, int y) {
        const glm::vec4 stored = image.at(x, point.face * image.size.height + y);
        const float alpha = blends ? std::min(stored.a, 1.0F) : 1;
        return glm::vec4(glm::vec3(stored) * (is_straight ? alpha : 1), alpha);
    };
    const glm::ivec2 last{image.size.width - 1, image.size.height - 1};
    const glm::dvec2 place = glm::clamp(point.place * glm::dvec2(last + 1) - 0.5, glm::dvec2(0), glm::dvec2(last));
    const glm::ivec2 low(place);
    const glm::ivec2 high = glm::min(low + 1, last);
    const glm::vec2 fraction(place - glm::dvec2(low));
    return glm::mix(glm::mix(texel(low.x, low.y), texel(high.x, low.y), fraction.x),
                    glm::mix(texel(low.x, high.y), texel(high.x, high.y), fraction.x), fraction.y);
}

/// XR_KHR_composition_layer_color_scale_bias works on colour that is not premultiplied.
glm::vec4 tinted(const glm::vec4& colour, const Layer& layer) {
    const glm::vec4 straight(colour.a > 0 ? glm::vec3(colour) / colour.a : glm::vec3(0), colour.a);
    const glm::vec4 changed = straight * glm::max(layer.colour_scale, 0.0F) + layer.colour_bias;
    const float alpha = glm::clamp(changed.a, 0.0F, 1.0F);
    return {glm::vec3(changed) * alpha, alpha};
}

/// Filters and blends in linear light.
template <typename Shape>
void blend_shape(const Shape& shape, const Layer& layer, const Texels& image, const Eye& eye) {
    const bool has_tint = is_tinted(layer);
    for (int y = 0; y < eye.size.height; ++y) {
        std::uint8_t* pixel = eye.row(y);
        for (int x = 0; x < eye.size.width; ++x, pixel += 4) {
            const Vec3 place((x + 0.5) / eye.size.width, (y + 0.5) / eye.size.height, 1);
            if (const std::optional<ImagePoint> point = shape.hit(eye.position, eye.direction_from_image * place)) {
                const glm::vec4 sampled = sample(layer, image, *point);
                const glm::vec4 colour = has_tint ? tinted(sampled, layer) : sampled;
                const glm::vec3 behind(from_srgb(pixel[2]), from_srgb(pixel[1]), from_srgb(pixel[0]));
                write_pixel(glm::vec3(colour) + behind * (1 - colour.a), pixel);
            }
        }
    }
}

void blend_layer(const Layer& layer, const Texels& image, const Eye& eye) {
    const bool is_opaque = !has_flag(layer, XR_COMPOSITION_LAYER_BLEND_TEXTURE_SOURCE_ALPHA_BIT) && !is_tinted(layer);
    if (is_opaque && is_pixel_aligned(layer, image, eye)) {
        copy_over(image, eye);
    } else {
        std::visit([&](const auto& shape) { blend_shape(shape, layer, image, eye); }, layer.shape);
    }
}

Eye eye_of(protocol::ShownFrame& frame, std::size_t side, const Rigid& stage_from_layer) {
    const std::size_t row_bytes = byte_count({frame.eye_size.width, 1});
    const Rigid layer_from_eye = inverse(stage_from_layer) * frame.eyes[side].pose;
    const FieldOfView& fov = frame.eyes[side].fov;
    const glm::dmat3 plane_from_image{{fov.right - fov.left, 0, 0}, {0, fov.down - fov.up, 0}, {fov.left, fov.up, -1}};
    return {&frame.pixels[side * row_bytes], frame.eye_size, 2 * row_bytes, layer_from_eye.position,
            glm::mat3_cast(layer_from_eye.orientation) * plane_from_image};
}

void write_png(const protocol::ShownFrame& frame, const std::filesystem::path& path) {
    platform::OutputFile file(path);
    file.write(formats::encode_png(frame.picture()));
    file.publish();
}

} // namespace

void Compositor::compose(std::span<const Layer> layers, XrTime display_time, protocol::ShownFrame& frame) const {
    const Headset& headset = world_.headset;
    const RigState rig = world_.timeline->rig_at(display_time);
    frame.seconds = world_.timeline->seconds_at(display_time);
    frame.eye_size = headset.eye_size;
    frame.pixels.assign(2 * byte_count(headset.eye_size), 0);
    for (const std::size_t side : both_sides) {
        frame.eyes[side] = {rig.head * headset.head_from_eye(side), tangents_of(headset.field_of_view(side))};
    }
    for (const Layer& layer : layers) {
        const Swapchain& swapchain = *layer.swapchain;
        const std::optional<Rigid> space = layer.space->locate(rig, display_time);
        // Protected content is never captured.
        if (!space || (swapchain.info.createFlags & XR_SWAPCHAIN_CREATE_PROTECTED_CONTENT_BIT) != 0) {
            continue;
        }
        const Texels image =
            swapchain.images->read(swapchain.released.value_or(0), layer.part.imageArrayIndex, layer.part.imageRect);
        for (const std::size_t side : both_sides) {
            if (layer.seen_by[side]) {
                blend_layer(layer, image, eye_of(frame, side, *space * layer.pose));
            }
        }
    }
}

void Compositor::show(std::span<const Layer> layers, XrTime display_time) {
    if (layers.empty() || !each_frame_) {
        return;
    }
    compose(layers, display_time, frame_);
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
        write_png(frame_, *world_.screenshot);
    } catch (const std::exception& failure) {
        platform::log_line(failure.what());
    }
}

void Compositor::keep(const EndedFrame& frame, XrTime display_time) {
    if (kept_.size() > 1) {
        kept_.erase(kept_.begin());
    }
    EndedFrame& kept = kept_[display_time] = {.layer_count = frame.layer_count, .trails = true};
    if (frame.layers.empty()) {
        return;
    }
    if (each_frame_) {
        kept.picture = frame_;
        return;
    }
    try {
        compose(frame.layers, display_time, kept.picture.emplace());
    } catch (const CallError&) { // It is an error only to a driver who asks for this picture.
        kept.picture.reset();
    }
}

const EndedFrame* Compositor::kept_before(XrTime display_time) const {
    const auto next = kept_.lower_bound(display_time);
    return next == kept_.begin() ? nullptr : &std::prev(next)->second;
}

void Compositor::save(const EndedFrame& frame, XrTime display_time, const std::filesystem::path& path) const {
    if (frame.trails && frame.layer_count > 0) {
        write_png(checked(frame.picture, XR_ERROR_RUNTIME_FAILURE), path);
        return;
    }
    protocol::ShownFrame picture;
    compose(frame.layers, display_time, picture);
    write_png(picture, path);
}

} // namespace marionette::simulator
