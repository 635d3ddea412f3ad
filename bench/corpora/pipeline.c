// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
// Creates one Vulkan pipeline, so that the driver prints its shaders. It takes
//   s:STAGE:FILE  b:SET:BINDING:TYPE:COUNT  a:LOCATION:FORMAT  c:TARGETS
// for each shader, descriptor and vertex attribute, and the colour targets, and
//   k:ID:VALUE
// for each specialization constant that is not to keep its default.

#include <stdio.h>
#include <stdlib.h>
#include <vulkan/vulkan.h>

enum { MaxSets = 8, MaxBindings = 128, MaxAttributes = 32, MaxTargets = 8 };
enum { MaxConstants = 3 };

#define INFO(Name) .sType = VK_STRUCTURE_TYPE_##Name##_CREATE_INFO
#define REQUIRE(Condition)                                                     \
  if (!(Condition))                                                            \
  fprintf(stderr, "pipeline: failed: %s\n", #Condition), exit(1)

static VkDevice Device;
static VkPipelineShaderStageCreateInfo Stages[2];
static VkDescriptorSetLayoutBinding Bindings[MaxSets][MaxBindings];
static VkVertexInputAttributeDescription Attributes[MaxAttributes];
static uint32_t NumStages, NumBindings[MaxSets], NumAttributes, NumTargets;
static VkSpecializationMapEntry Entries[MaxConstants];
static uint32_t Values[MaxConstants];
static VkSpecializationInfo Constants = {0, Entries, sizeof Values, Values};

static void openDevice(void) {
  VkInstance Instance;
  VkPhysicalDevice GPU;
  const VkApplicationInfo Application = {VK_STRUCTURE_TYPE_APPLICATION_INFO,
                                         .apiVersion = VK_API_VERSION_1_3};
  REQUIRE(!vkCreateInstance(
      &(VkInstanceCreateInfo){INFO(INSTANCE), .pApplicationInfo = &Application},
      NULL, &Instance));
  REQUIRE(!vkEnumeratePhysicalDevices(Instance, &(uint32_t){1}, &GPU));
  const VkDeviceQueueCreateInfo Queue = {INFO(DEVICE_QUEUE), .queueCount = 1,
                                         .pQueuePriorities = &(float){1}};
  REQUIRE(!vkCreateDevice(GPU,
                          &(VkDeviceCreateInfo){INFO(DEVICE),
                                                .queueCreateInfoCount = 1,
                                                .pQueueCreateInfos = &Queue},
                          NULL, &Device));
}

static void addShader(uint32_t Stage, const char *Path) {
  static uint32_t Code[1 << 20];
  FILE *File = fopen(Path, "rb");
  REQUIRE(File && NumStages < 2);
  const VkShaderModuleCreateInfo Module = {
      INFO(SHADER_MODULE), .codeSize = fread(Code, 1, sizeof Code, File),
      .pCode = Code};
  Stages[NumStages] = (VkPipelineShaderStageCreateInfo){
      INFO(PIPELINE_SHADER_STAGE), .stage = Stage, .pName = "main",
      .pSpecializationInfo = &Constants};
  REQUIRE(!vkCreateShaderModule(Device, &Module, NULL,
                                &Stages[NumStages++].module));
}

static void readArgument(const char *Text) {
  uint32_t A, B, C, D;
  int Length = 0;
  if (sscanf(Text, "s:%u:%n", &A, &Length) == 1) {
    addShader(A, Text + Length);
  } else if (sscanf(Text, "b:%u:%u:%u:%u", &A, &B, &C, &D) == 4) {
    REQUIRE(A < MaxSets && NumBindings[A] < MaxBindings);
    Bindings[A][NumBindings[A]++] =
        (VkDescriptorSetLayoutBinding){B, C, D, VK_SHADER_STAGE_ALL};
  } else if (sscanf(Text, "a:%u:%u", &A, &B) == 2) {
    REQUIRE(NumAttributes < MaxAttributes);
    Attributes[NumAttributes] =
        (VkVertexInputAttributeDescription){A, 0, B, 16 * NumAttributes};
    ++NumAttributes;
  } else if (sscanf(Text, "k:%u:%u", &A, &B) == 2) {
    const uint32_t Index = Constants.mapEntryCount++;
    REQUIRE(Index < MaxConstants);
    Entries[Index] = (VkSpecializationMapEntry){A, sizeof B * Index, sizeof B};
    Values[Index] = B;
  } else {
    REQUIRE(sscanf(Text, "c:%u", &NumTargets) == 1 && NumTargets <= MaxTargets);
  }
}

static VkPipelineLayout createLayout(void) {
  VkDescriptorSetLayout Sets[MaxSets];
  for (unsigned Set = 0; Set != MaxSets; ++Set)
    REQUIRE(!vkCreateDescriptorSetLayout(
        Device,
        &(VkDescriptorSetLayoutCreateInfo){INFO(DESCRIPTOR_SET_LAYOUT),
                                           .bindingCount = NumBindings[Set],
                                           .pBindings = Bindings[Set]},
        NULL, &Sets[Set]));
  VkPipelineLayout Layout;
  REQUIRE(!vkCreatePipelineLayout(
      Device,
      &(VkPipelineLayoutCreateInfo){
          INFO(PIPELINE_LAYOUT), .setLayoutCount = MaxSets, .pSetLayouts = Sets,
          .pushConstantRangeCount = 1,
          .pPushConstantRanges =
              &(VkPushConstantRange){VK_SHADER_STAGE_ALL, 0, 256}},
      NULL, &Layout));
  return Layout;
}

static VkResult createGraphics(VkPipelineLayout Layout) {
  VkFormat Formats[MaxTargets];
  VkPipelineColorBlendAttachmentState Blends[MaxTargets];
  for (unsigned Target = 0; Target != MaxTargets; ++Target) {
    Formats[Target] = VK_FORMAT_R8G8B8A8_UNORM;
    Blends[Target] =
        (VkPipelineColorBlendAttachmentState){.colorWriteMask = 15};
  }
  const VkGraphicsPipelineCreateInfo Info = {
      INFO(GRAPHICS_PIPELINE),
      .pNext =
          &(VkPipelineRenderingCreateInfo){
              INFO(PIPELINE_RENDERING), .colorAttachmentCount = NumTargets,
              .pColorAttachmentFormats = Formats,
              .depthAttachmentFormat = VK_FORMAT_D32_SFLOAT},
      .stageCount = NumStages,
      .pStages = Stages,
      .pVertexInputState =
          &(VkPipelineVertexInputStateCreateInfo){
              INFO(PIPELINE_VERTEX_INPUT_STATE),
              .vertexBindingDescriptionCount = 1,
              .pVertexBindingDescriptions =
                  &(VkVertexInputBindingDescription){0, 16 * NumAttributes},
              .vertexAttributeDescriptionCount = NumAttributes,
              .pVertexAttributeDescriptions = Attributes},
      .pInputAssemblyState =
          &(VkPipelineInputAssemblyStateCreateInfo){
              INFO(PIPELINE_INPUT_ASSEMBLY_STATE),
              .topology = VK_PRIMITIVE_TOPOLOGY_TRIANGLE_LIST},
      .pViewportState =
          &(VkPipelineViewportStateCreateInfo){INFO(PIPELINE_VIEWPORT_STATE),
                                               .viewportCount = 1,
                                               .scissorCount = 1},
      .pRasterizationState =
          &(VkPipelineRasterizationStateCreateInfo){
              INFO(PIPELINE_RASTERIZATION_STATE), .lineWidth = 1},
      .pMultisampleState =
          &(VkPipelineMultisampleStateCreateInfo){
              INFO(PIPELINE_MULTISAMPLE_STATE), .rasterizationSamples = 1},
      .pDepthStencilState =
          &(VkPipelineDepthStencilStateCreateInfo){
              INFO(PIPELINE_DEPTH_STENCIL_STATE), .depthTestEnable = 1,
              .depthWriteEnable = 1},
      .pColorBlendState =
          &(VkPipelineColorBlendStateCreateInfo){
              INFO(PIPELINE_COLOR_BLEND_STATE), .attachmentCount = NumTargets,
              .pAttachments = Blends},
      .pDynamicState =
          &(VkPipelineDynamicStateCreateInfo){
              INFO(PIPELINE_DYNAMIC_STATE), .dynamicStateCount = 2,
              .pDynamicStates = (VkDynamicState[]){VK_DYNAMIC_STATE_VIEWPORT,
                                                   VK_DYNAMIC_STATE_SCISSOR}},
      .layout = Layout};
  VkPipeline Pipeline;
  return vkCreateGraphicsPipelines(Device, NULL, 1, &Info, NULL, &Pipeline);
}

int main(int Count, char **Arguments) {
  openDevice();
  for (int Index = 1; Index != Count; ++Index)
    readArgument(Arguments[Index]);
  const VkPipelineLayout Layout = createLayout();
  if (Stages[0].stage != VK_SHADER_STAGE_COMPUTE_BIT)
    return createGraphics(Layout) != VK_SUCCESS;
  const VkComputePipelineCreateInfo Info = {
      INFO(COMPUTE_PIPELINE), .stage = Stages[0], .layout = Layout};
  VkPipeline Pipeline;
  return vkCreateComputePipelines(Device, NULL, 1, &Info, NULL, &Pipeline) !=
         VK_SUCCESS;
}
