#include "engine/simulator/compositor.hpp"

#include "engine/formats/image/png.hpp"
#include "engine/platform/log.hpp"

#include <glm/gtc/color_space.hpp>

#include <cmath>
#include <cstring>
#include <utility>

namespace marionette::simulator {
namespace {

enum class Alpha : std::uint8_t { ignored, premultiplied, straight };

/// An image as one eye sees it.
struct LayerImage {
    Picture image;
    bool linear = false; ///< Its bytes are not sRGB.
    Alpha alpha = Alpha::ignored;
    /// A homography from eye to image coordinates, both from 0 to 1 from the top left. w > 0 in front of the eye.
    glm::dmat3 image_from_eye{1};
};

/// One eye's pixels, which are sRGB in BGRA order.
struct EyePixels {
    std::uint8_t* first = nullptr;
    Extent size;
    std::size_t row_bytes = 0;
};

constexpr std::size_t encoding_steps = 8191; // Enough for every byte to survive decoding and encoding.

struct Tables {
    Tables() {
        for (std::size_t i = 0; i < plain.size(); ++i) {
            plain[i] = static_cast<float>(i) / 255;
            decoded[i] = glm::convertSRGBToLinear(glm::vec3(plain[i])).x;
        }
        for (std::size_t i = 0; i < encoded.size(); ++i) {
            const float level = static_cast<float>(i) / encoding_steps;
            encoded[i] =
                static_cast<std::uint8_t>(std::lround(255 * glm::convertLinearToSRGB(glm::vec3(level), 2.4F).x));
        }
    }

    std::array<float, 256> plain{};
    std::array<float, 256> decoded{};
    std::array<std::uint8_t, encoding_steps + 1> encoded{};
};

/// Whether eye and image pixels coincide, as when a program submits the recommended size, pose and field of view.
bool is_pixel_aligned(const LayerImage& layer, Extent size) {
    constexpr double tolerance = 0.02; // Pixels.
    const std::array<glm::dvec2, 4> corners{{{0, 0}, {1, 0}, {0, 1}, {1, 1}}};
    return layer.image.size == size && std::all_of(corners.begin(), corners.end(), [&](const glm::dvec2& corner) {
               const glm::dvec3 seen = layer.image_from_eye * glm::dvec3(corner, 1);
               const glm::dvec2 miss = (glm::dvec2(seen) / seen.z - corner) * glm::dvec2(size.width, size.height);
               return seen.z > 0 && glm::length(miss) < tolerance;
           });
}

void copy_over(const Picture& image, const EyePixels& eye) {
    const std::size_t row_bytes = byte_count({eye.size.width, 1});
    for (std::size_t y = 0; std::cmp_less(y, eye.size.height); ++y) {
        std::uint8_t* row = eye.first + y * eye.row_bytes;
        std::memcpy(row, &image.bytes[y * row_bytes], row_bytes);
        for (std::size_t i = 0; !image.blue_first && i < row_bytes; i += 4) {
            std::swap(row[i], row[i + 2]);
        }
    }
}

/// A bilinear sample, as linear premultiplied BGRA.
glm::vec4 sample(const LayerImage& layer, const glm::dvec2& point, const Tables& tables) {
    const Picture& image = layer.image;
    const std::array<float, 256>& level = layer.linear ? tables.plain : tables.decoded;
    const std::size_t blue = image.blue_first ? 0 : 2;
    const auto texel = [&](int x, int y) {
        const std::uint8_t* bytes = &image.bytes[byte_count({image.size.width, y}) + byte_count({x, 1})];
        const float alpha = layer.alpha == Alpha::ignored ? 1 : tables.plain[bytes[3]];
        const glm::vec3 colour{level[bytes[blue]], level[bytes[1]], level[bytes[2 - blue]]};
        return glm::vec4(layer.alpha == Alpha::straight ? colour * alpha : colour, alpha);
    };
    const glm::ivec2 last{image.size.width - 1, image.size.height - 1};
    const glm::dvec2 place = glm::clamp(point * glm::dvec2(last + 1) - 0.5, glm::dvec2(0), glm::dvec2(last));
    const glm::ivec2 low(place);
    const glm::ivec2 high = glm::min(low + 1, last);
    const glm::vec2 fraction(place - glm::dvec2(low));
    return glm::mix(glm::mix(texel(low.x, low.y), texel(high.x, low.y), fraction.x),
                    glm::mix(texel(low.x, high.y), texel(high.x, high.y), fraction.x), fraction.y);
}

/// Filters and blends in linear light.
void blend_layer(const LayerImage& layer, const EyePixels& eye) {
    if (layer.alpha == Alpha::ignored && !layer.linear && is_pixel_aligned(layer, eye.size)) {
        copy_over(layer.image, eye);
        return;
    }
    static const Tables tables;
    for (int y = 0; y < eye.size.height; ++y) {
        std::uint8_t* pixel = eye.first + static_cast<std::size_t>(y) * eye.row_bytes;
        for (int x = 0; x < eye.size.width; ++x, pixel += 4) {
            const glm::dvec3 seen =
                layer.image_from_eye * glm::dvec3((x + 0.5) / eye.size.width, (y + 0.5) / eye.size.height, 1);
            // Written so that infinity or NaN, as from a layer of zero size, counts as outside.
            const bool inside = seen.z > 0 && seen.x >= 0 && seen.x <= seen.z && seen.y >= 0 && seen.y <= seen.z;
            if (!inside || !std::isfinite(seen.z)) {
                continue;
            }
            const glm::vec4 colour = sample(layer, glm::dvec2(seen) / seen.z, tables);
            for (int channel = 0; channel < 3; ++channel) {
                const float level = std::min(colour[channel] + tables.decoded[pixel[channel]] * (1 - colour.a), 1.0F);
                pixel[channel] =
                    tables.encoded[static_cast<std::size_t>(std::max(level * encoding_steps + 0.5F, 0.0F))];
            }
        }
    }
}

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
