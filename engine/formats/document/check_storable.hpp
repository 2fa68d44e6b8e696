#pragma once

#include <marionette/model.hpp>

namespace marionette::formats {

/// Throws a Failure, with only the cause, if `read_document` would refuse a document of this model.
void check_storable(const Model& model);

} // namespace marionette::formats
