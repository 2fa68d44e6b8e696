#pragma once

#include "ik/solvers/textbook_chain.hpp"

namespace marionette::ik {

/// One iteration of cyclic coordinate descent as it is taught (Wang and Chen, 1991; Welman, 1993).
void iterate_textbook_ccd(TextbookChain& chain);

} // namespace marionette::ik
