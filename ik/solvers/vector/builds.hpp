#pragma once

#include "ik/solvers/vector/kernels.hpp"

namespace marionette::ik {

namespace portable {
ChainResult solve_chain(const ChainTable& table, const ChainTask& task, std::byte* pose);
void search_batch(const ChainTable& table, const ChainQueue& queue);
std::size_t solve_limbs(const std::byte* limbs, const std::byte* goals, std::byte* solutions, std::size_t count);
std::size_t skin_vertices(const SkinTask& task);
void apply_layer(const LayerTask& task);
void update_memory(const float* from_input, const float* from_memory, float* memory, std::size_t count);
} // namespace portable

namespace avx2 {
ChainResult solve_chain(const ChainTable& table, const ChainTask& task, std::byte* pose);
void search_batch(const ChainTable& table, const ChainQueue& queue);
std::size_t solve_limbs(const std::byte* limbs, const std::byte* goals, std::byte* solutions, std::size_t count);
std::size_t skin_vertices(const SkinTask& task);
void apply_layer(const LayerTask& task);
void update_memory(const float* from_input, const float* from_memory, float* memory, std::size_t count);
} // namespace avx2

} // namespace marionette::ik
