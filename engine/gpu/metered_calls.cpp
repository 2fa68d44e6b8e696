#include "engine/gpu/metered_calls.hpp"

#include "engine/timing/frame_meter.hpp"

#include <volk.h>

namespace marionette::gpu {
namespace {

/// Wraps one of volk's function pointers, to time the call.
template <timing::CpuStage Stage, auto& Pointer, typename Function = std::remove_reference_t<decltype(Pointer)>>
struct Metered;

template <timing::CpuStage Stage, auto& Pointer, typename Result, typename... Arguments>
struct Metered<Stage, Pointer, Result(VKAPI_PTR*)(Arguments...)> {
    static inline Result(VKAPI_PTR* real)(Arguments...) = nullptr;

    static VKAPI_ATTR Result VKAPI_CALL call(Arguments... arguments) {
        return timing::call_in(Stage, real, arguments...);
    }
    static void install() { real = std::exchange(Pointer, call); }
};

template <timing::CpuStage Stage, auto&... Pointers>
void meter() {
    (Metered<Stage, Pointers>::install(), ...);
}

} // namespace

void meter_vulkan_calls() {
    // A call that is missing here counts as our own work.
    meter<timing::CpuStage::waiting, vkWaitForFences>();
    meter<timing::CpuStage::driver, vkResetFences, vkResetCommandPool, vkBeginCommandBuffer, vkEndCommandBuffer,
          vkQueueSubmit, vkUpdateDescriptorSets, vkGetQueryPoolResults>();
    meter<timing::CpuStage::driver, vkCmdBeginRenderPass, vkCmdEndRenderPass, vkCmdBindDescriptorSets,
          vkCmdBindIndexBuffer, vkCmdBindPipeline, vkCmdBindVertexBuffers, vkCmdBlitImage, vkCmdClearAttachments,
          vkCmdCopyImage, vkCmdCopyImageToBuffer, vkCmdDispatch, vkCmdDraw, vkCmdDrawIndexed, vkCmdDrawIndexedIndirect,
          vkCmdPipelineBarrier, vkCmdPushConstants, vkCmdResetQueryPool, vkCmdSetScissor, vkCmdSetViewport,
          vkCmdWriteTimestamp>();
    // These occur when a material is first used or a buffer grows.
    meter<timing::CpuStage::driver, vkCreateShaderModule, vkDestroyShaderModule, vkCreateGraphicsPipelines,
          vkCreateComputePipelines, vkCreateBuffer, vkDestroyBuffer, vkGetBufferMemoryRequirements, vkAllocateMemory,
          vkGetPhysicalDeviceMemoryProperties, vkFreeMemory, vkBindBufferMemory, vkMapMemory>();
}

} // namespace marionette::gpu
