// A pipeline for each kind of item, because software Vulkan runs both sides of a branch. The order is that of Shading.
layout(constant_id = 0) const uint shading = 0;
const uint solid = 0, floor_tiles = 1, deck = 2, glowing = 3, panel = 4, model = 5, x_ray = 6, ghost = 7, mirror = 8,
           baked = 9, backdrop = 10, contact = 11, open_deck = 12;
const bool is_deck = shading == deck || shading == open_deck;
const bool is_solid = shading == solid || shading == model || shading == ghost;
