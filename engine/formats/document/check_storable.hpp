#pragma once

#include <marionette/model.hpp>

namespace marionette::formats {

/// Throws a Failure, with only the cause, if `read_document` would refuse a document of this model, with the
/// parts and textures of `shapes`.
void check_storable(const Model& model, const Model& shapes);

} // namespace marionette::formats
