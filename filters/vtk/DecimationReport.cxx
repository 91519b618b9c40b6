#include "DecimationReport.h"

#include "VelocityChoice.h"

#include <vtkCellArray.h>
#include <vtkPointData.h>
#include <vtkPolyData.h>
#include <vtkStringArray.h>
#include <vtkTypeInt32Array.h>

#include <iomanip>
#include <numeric>
#include <sstream>
#include <utility>

namespace kineflow {
namespace {

struct Measured {
  std::string Name;
  int Components, Field;
  kf_field_errors Errors;
};

void AddTexts(vtkFieldData *data, const char *name, const std::vector<std::string> &texts) {
  vtkNew<vtkStringArray> array;
  array->SetName(name);
  for (const std::string &text : texts)
    array->InsertNextValue(text);
  data->AddArray(array);
}

void PlaceSamples(const kf_coarse &coarse, vtkPolyData *output) {
  const auto ids = NewArray<vtkTypeInt32Array>(1, coarse.sample_count);
  std::iota(ids->GetPointer(0), ids->GetPointer(0) + coarse.sample_count, 0);
  vtkNew<vtkCellArray> vertices;
  vertices->SetData(1, ids);
  output->SetPoints(NewPoints(coarse.sample_places, coarse.sample_count));
  output->SetVerts(vertices);
  const auto sources = NewArray<vtkTypeInt32Array>(1, coarse.sample_count, "InputPointId");
  std::copy_n(coarse.sample_points, coarse.sample_count, sources->GetPointer(0));
  output->GetPointData()->AddArray(sources);
}

std::vector<Measured> Measure(const Decimation &decimation, vtkDataSetAttributes *input,
                              vtkPointData *output, vtkPolyData *pointErrors) {
  const kf_coarse &coarse = decimation.Coarse();
  std::vector<Measured> measured;
  for (int i = 0; i < input->GetNumberOfArrays(); i++) {
    vtkDataArray *array = input->GetArray(i);
    if (!decimation.IsBlended(input, i) || !array->GetName())
      continue;
    const std::string name = array->GetName();
    const auto each = NewArray<vtkDoubleArray>(1, pointErrors ? coarse.sample_count : 0,
                                               (name + "_Error").c_str());
    LentArrays lent;
    measured.push_back({name, array->GetNumberOfComponents(), decimation.FieldOf(array),
                        kf_measure_errors(&coarse, lent.Lend(array),
                                          lent.Lend(output->GetArray(name.c_str())).data,
                                          pointErrors ? each->GetPointer(0) : nullptr)});
    if (pointErrors)
      pointErrors->GetPointData()->AddArray(each);
  }
  return measured;
}

void ReportArrays(const kf_coarse &coarse, const std::vector<Measured> &measured,
                  vtkFieldData *figures, std::ostream &text) {
  std::vector<std::string> names;
  std::vector<double> rms, worst;
  const Measured *worstArray = nullptr;
  double worstShare = 0;
  for (const Measured &array : measured) {
    names.push_back(array.Name);
    rms.push_back(array.Errors.rms);
    worst.push_back(array.Errors.worst);
    const double range = array.Field < 0 ? 0 : coarse.scales[array.Field].range;
    if (range > 0 && array.Errors.worst / range >= worstShare) {
      worstShare = array.Errors.worst / range;
      worstArray = &array;
    }
  }
  AddTexts(figures, "MeasuredArrays", names);
  AddValues(figures, "RMSErrors", rms.data(), static_cast<int>(rms.size()));
  AddValues(figures, "WorstErrors", worst.data(), static_cast<int>(worst.size()));
  AddValues(figures, "WorstRelativeError", &worstShare, 1);
  if (worstArray)
    text << "\nWorst error: " << 100 * worstShare << " % of the range of " << worstArray->Name;
}

void ReportVelocity(const std::vector<Measured> &measured, vtkFieldData *figures,
                    std::ostream &text) {
  const auto likelihood = [](const Measured &array) {
    const bool isVector = array.Components == 2 || array.Components == 3;
    return isVector ? VelocityLikelihood(array.Name, array.Components, true) : -1;
  };
  const auto velocity =
      std::max_element(measured.begin(), measured.end(), [&](const Measured &a, const Measured &b) {
        return likelihood(a) < likelihood(b);
      });
  if (velocity == measured.end() || likelihood(*velocity) < 0)
    return;
  AddValues(figures, "RMSErrorOfMagnitude", &velocity->Errors.rms_of_magnitude, 1);
  AddValues(figures, "RMSErrorOfDirection", &velocity->Errors.rms_degrees, 1);
  text << "\nRMS error of " << velocity->Name << ": " << velocity->Errors.rms_of_magnitude
       << " in magnitude, " << velocity->Errors.rms_degrees << " degrees in direction";
}

double ReductionOf(const kf_coarse &coarse) {
  return 1 - static_cast<double>(coarse.tet_count) / coarse.input_tet_count;
}

} // namespace

std::string ReductionInWords(const kf_coarse &coarse) {
  std::ostringstream text;
  text << "Removed " << std::fixed << std::setprecision(1) << 100 * ReductionOf(coarse) << " % of "
       << coarse.input_tet_count << " tetrahedra.";
  return text.str();
}

std::string StopReason(const kf_coarse &coarse) {
  if (coarse.has_reached_target)
    return "The target was reached.";
  const std::pair<kf_obstacle, const char *> causes[] = {
      {KF_HOLDS_FIELD, "MaximumError"},
      {KF_IS_OF_INTEREST, "the region of interest"},
      {KF_HOLDS_BORDER, "the boundary and material borders"},
      {KF_HOLDS_SHAPE, "cell quality and topology"},
      {KF_IS_ON_SEAM, "seams between blocks or pieces, or around NaN"}};
  std::ostringstream text;
  text << "No more edges may collapse. Points are held by";
  const char *separator = " ";
  for (const auto &[obstacle, cause] : causes)
    if (coarse.obstacles[obstacle] > 0)
      text << std::exchange(separator, "; ") << cause << " (" << coarse.obstacles[obstacle] << ")";
  return text.str() + ".";
}

std::string Report(const Decimation &decimation, const SolidInput &input,
                   vtkUnstructuredGrid *output, vtkPolyData *pointErrors) {
  const kf_coarse &coarse = decimation.Coarse();
  if (pointErrors)
    PlaceSamples(coarse, pointErrors);
  const auto measured =
      Measure(decimation, input.Attributes(false), output->GetPointData(), pointErrors);
  vtkFieldData *figures = output->GetFieldData();
  const double reduction = ReductionOf(coarse);
  AddValues(figures, "Reduction", &reduction, 1);
  AddTexts(figures, "StopReason", {StopReason(coarse)});
  std::ostringstream text;
  text << std::setprecision(3);
  ReportArrays(coarse, measured, figures, text);
  ReportVelocity(measured, figures, text);
  if (coarse.tangled_tet_count > 0)
    text << "\n" << coarse.tangled_tet_count << " cells are flat or inverted, as in the input.";
  return text.str();
}

} // namespace kineflow
