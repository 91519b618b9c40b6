#include "PlaybackShaders.h"

#include "ColorTable.h"

namespace kineflow {
namespace {

// The blend of kernels/spline_typed.h.
const char *const Blend = R"(
uniform vec4 kfWeights;
vec3 kfBlend(vec3 start, vec3 startSlope, vec3 end, vec3 endSlope) {
  vec3 change = kfWeights.x * (end - start) + kfWeights.y * startSlope + kfWeights.z * endSlope;
  return start + mix(change, kfWeights.w * startSlope, isnan(change));
}
)";

const char *const Attributes = R"(
in vec3 kfPoint0, kfPointSlope0, kfPoint1, kfPointSlope1;
in vec3 kfNormal0, kfNormalSlope0, kfNormal1, kfNormalSlope1;
uniform vec3 kfShift, kfScale;
)";

// The declarations hide VTK's attributes of the same names.
const char *const Move = "vec4 vertexMC = vec4((kfBlend(kfPoint0, kfPointSlope0, kfPoint1, "
                         "kfPointSlope1) + kfShift) * kfScale, 1.0);";
const char *const Turn =
    "vec3 normalMC = kfBlend(kfNormal0, kfNormalSlope0, kfNormal1, kfNormalSlope1);";

const char *const Scalars = R"(
uniform samplerBuffer kfScalars0, kfScalars1;
uniform float kfOffset;
float kfComponent(int tuple, int component) {
  int value = 2 * KF_COMPONENTS * tuple + component, slope = value + KF_COMPONENTS;
  float blended = kfBlend(texelFetch(kfScalars0, value).xxx, texelFetch(kfScalars0, slope).xxx,
                          texelFetch(kfScalars1, value).xxx, texelFetch(kfScalars1, slope).xxx).x;
  return KF_NEVER_NEGATIVE && !isnan(blended) ? max(blended, 0.0) : blended + kfOffset;
}
float kfPlaceOfTuple(int tuple) {
  if (KF_SHOWN >= 0)
    return kfPlaceOf(kfComponent(tuple, KF_SHOWN));
  float squared = 0.0;
  for (int i = 0; i < KF_COMPONENTS; i++) {
    float component = kfComponent(tuple, i);
    squared += component * component;
  }
  return kfPlaceOf(sqrt(squared));
}
vec4 kfColorOfTuple(int tuple) {
  if (!KF_DIRECT)
    return kfColorAt(kfPlaceOfTuple(tuple));
  int step = KF_COMPONENTS < 3 ? 0 : 1;
  return clamp(vec4(kfComponent(tuple, 0), kfComponent(tuple, step), kfComponent(tuple, 2 * step),
                    KF_COMPONENTS % 2 == 0 ? kfComponent(tuple, KF_COMPONENTS - 1) : 1.0), 0.0, 1.0);
}
)";

// By primitive: its cell in two parts, which floats hold exactly, and its life.
const char *const Primitives = "uniform samplerBuffer kfPrimitives;\nuniform float kfStep;";
const char *const FindPrimitive =
    "vec4 kfPrimitive = texelFetch(kfPrimitives, gl_PrimitiveID + PrimitiveIDOffset);";
const char *const Delete = "if (kfStep < kfPrimitive.z || kfStep >= kfPrimitive.w) discard;";

std::string ColorCode(const PlaybackFeatures &features) {
  const auto define = [](const char *name, const std::string &value) {
    return std::string("#define ") + name + " " + value + "\n";
  };
  return define("KF_COMPONENTS", std::to_string(features.Components)) +
         define("KF_SHOWN", std::to_string(features.ShownComponent)) +
         define("KF_DIRECT", features.IsDirect ? "true" : "false") +
         define("KF_NEVER_NEGATIVE", features.IsNeverNegative ? "true" : "false") +
         ColorTable::Code + Scalars;
}

} // namespace

void AddPlaybackCode(const Shaders &shaders, const PlaybackFeatures &features) {
  const bool hasColor = features.Components > 0;
  const std::string functions = Blend + (hasColor ? ColorCode(features) : "");
  std::string vertex =
      std::string(features.Moves ? Move : "") + (features.TurnsNormals ? Turn : "");
  std::string fragment;
  if (hasColor && features.OnCells) {
    fragment += "vec4 kfColor = kfColorOfTuple(4096 * int(kfPrimitive.x) + int(kfPrimitive.y));";
  } else if (hasColor && features.InterpolatesScalars && !features.IsDirect) {
    AddVarying(shaders, "float", "kfPlace");
    vertex += "kfPlaceVSOutput = kfPlaceOfTuple(gl_VertexID);";
    fragment += "vec4 kfColor = kfColorAt(kfPlaceVSOutput);";
  } else if (hasColor) {
    AddVarying(shaders, "vec4", "kfColor");
    vertex += "kfColorVSOutput = kfColorOfTuple(gl_VertexID);";
    fragment += "vec4 kfColor = kfColorVSOutput;";
  }
  AddAfter(shaders.at(vtkShader::Vertex), "//VTK::Color::Dec", functions + Attributes);
  AddAfter(shaders.at(vtkShader::Vertex), "//VTK::CustomBegin::Impl", vertex);
  AddAfter(shaders.at(vtkShader::Fragment), "//VTK::Color::Dec", functions + Primitives);
  // Depth peeling leaves the shader before the colour, and would spend its layers on hidden faces.
  if (features.DeletesCells || features.OnCells)
    AddAfter(shaders.at(vtkShader::Fragment), "//VTK::Depth::Impl",
             std::string(FindPrimitive) + (features.DeletesCells ? Delete : ""));
  AddAfter(shaders.at(vtkShader::Fragment), "//VTK::Color::Impl",
           fragment + (hasColor ? ColorTable::UseColor : ""));
}

} // namespace kineflow
