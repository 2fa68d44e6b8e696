#pragma once

#include "engine/simulator/graphics/graphics.hpp"

#include <d3d11.h>

namespace marionette::simulator {

/// Swapchains as textures on the program's own device, to which it holds a reference.
[[nodiscard]] std::unique_ptr<Graphics> make_d3d11_graphics(ID3D11Device& device);

} // namespace marionette::simulator
