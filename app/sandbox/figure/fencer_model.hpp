#pragma once

#include <marionette/model.hpp>

namespace marionette::figure {

enum class Livery : std::uint8_t {
    sabreur,    ///< A fencing mask and a red jacket.
    warden,     ///< A kettle hat and a green gambeson.
    knight,     ///< A great helm, dark plate and a yellow surcoat.
    challenger, ///< A visored helmet and a blue jacket.
};

/// A fighter 1.75 m tall, skinned, with hanging arms and closed fists. It faces -Z, and its first part is the coat.
/// Every livery has the same skeleton and the same hands.
[[nodiscard]] Model fencer_model(Livery livery = Livery::sabreur);

} // namespace marionette::figure
