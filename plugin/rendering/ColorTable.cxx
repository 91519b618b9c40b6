#include "ColorTable.h"

#include <vtkDoubleArray.h>
#include <vtkLookupTable.h>
#include <vtkOpenGLHelper.h>
#include <vtkShaderProgram.h>
#include <vtkSmartPointer.h>
#include <vtkUnsignedCharArray.h>

#include <algorithm>
#include <vector>

namespace kineflow {

// The table holds the colour below the range, those within, the one above, and the one for NaN.
const char *const ColorTable::Code = R"(
uniform samplerBuffer kfColors;
uniform vec4 kfColorScale;
float kfPlaceOf(float value) {
  float logSign = kfColorScale.w;
  float scaled = logSign == 0.0 ? value : logSign * log(max(logSign * value, 1e-37)) * 0.4342944819;
  return isnan(value) ? value : (scaled - kfColorScale.x) / kfColorScale.y;
}
vec4 kfColorAt(float place) {
  float count = kfColorScale.z;
  float index = place < -1e-6 ? 0.0 : place > 1.000001 ? count + 1.0
                                                       : clamp(floor(place * count) + 1.0, 1.0, count);
  return texelFetch(kfColors, int(isnan(place) ? count + 2.0 : index));
}
)";

const char *const ColorTable::UseColor = R"(
  ambientColor = ambientIntensity * kfColor.rgb;
  diffuseColor = diffuseIntensity * kfColor.rgb;
  opacity = opacityUniform * kfColor.a;
)";

void ColorTable::Build(vtkScalarsToColors *map, double offset) {
  map->Build();
  double range[2] = {map->GetRange()[0], map->GetRange()[1]};
  const double sign = !map->UsingLogScale() ? 0 : range[1] > 0 ? 1 : -1;
  if (sign != 0)
    vtkLookupTable::GetLogRange(map->GetRange(), range);
  const vtkIdType count = std::clamp<vtkIdType>(map->GetNumberOfAvailableColors(), 1, 8192);
  const double length = range[1] > range[0] ? range[1] - range[0] : 1;
  vtkNew<vtkDoubleArray> values;
  for (vtkIdType i = -1; i <= count; i++) {
    const double scaled =
        range[0] + length * (static_cast<double>(i) + 0.5) / static_cast<double>(count);
    values->InsertNextValue(sign == 0 ? scaled : sign * std::pow(10, sign * scaled));
  }
  values->InsertNextValue(NAN);
  const auto bytes =
      vtk::TakeSmartPointer(map->MapScalars(values.Get(), VTK_COLOR_MODE_MAP_SCALARS, 0));
  this->HasClearColor = UploadBytes(bytes, this->Colors);
  const double scale[4] = {range[0] - offset, length, static_cast<double>(count), sign};
  std::copy_n(scale, 4, this->Scale);
}

void ColorTable::Bind(vtkRenderer *renderer, vtkOpenGLHelper &helper) {
  this->Colors.BindSampler(renderer, helper, "kfColors", 4);
  if (helper.Program->IsUniformUsed("kfColorScale"))
    helper.Program->SetUniform4f("kfColorScale", this->Scale);
}

bool UploadBytes(vtkUnsignedCharArray *colors, GraphicsBuffer &buffer) {
  std::vector<float> floats(colors->GetNumberOfValues());
  bool hasClearColor = false;
  for (size_t i = 0; i < floats.size(); i++) {
    floats[i] = static_cast<float>(colors->GetValue(static_cast<vtkIdType>(i))) / 255;
    hasClearColor |= i % 4 == 3 && floats[i] < 1;
  }
  buffer.Upload(floats.data(), floats.size());
  return hasClearColor;
}

int ShownComponent(vtkScalarsToColors *map, int components) {
  if (components > 1 && map->GetVectorMode() == vtkScalarsToColors::MAGNITUDE)
    return -1;
  return std::clamp(map->GetVectorComponent(), 0, components - 1);
}

} // namespace kineflow
