// Viskores has no Python module, so viskores_worker.py calls its filter through this. ./run bench
// builds it.
#include <viskores/cont/CellSetSingleType.h>
#include <viskores/cont/Initialize.h>
#include <viskores/cont/RuntimeDeviceTracker.h>
#include <viskores/filter/flow/PathParticle.h>

namespace {

using namespace viskores;

struct Step {
  const Vec3f *Points, *Velocities;
  const Id *Tets;
  Id PointCount, TetCount;
};

cont::DataSet DataSetOf(const Step &step) {
  cont::CellSetSingleType<> cells;
  cells.Fill(step.PointCount, CELL_SHAPE_TETRA, 4,
             cont::make_ArrayHandle(step.Tets, 4 * step.TetCount, CopyFlag::Off));
  cont::DataSet data;
  data.SetCellSet(cells);
  data.AddCoordinateSystem("Points",
                           cont::make_ArrayHandle(step.Points, step.PointCount, CopyFlag::Off));
  data.AddPointField("U", cont::make_ArrayHandle(step.Velocities, step.PointCount, CopyFlag::Off));
  return data;
}

} // namespace

// Moves the positions from the first of two steps to the second. Returns how many came out.
extern "C" Id cross_interval(const Step steps[2], float stepSize, int stepCount, Vec3f *positions,
                             Id count) {
  [[maybe_unused]] static const auto once = cont::Initialize();
  cont::GetRuntimeDeviceTracker().ForceDevice(cont::DeviceAdapterTagOpenMP());
  std::vector<Particle> seeds(count);
  for (Id i = 0; i < count; i++)
    seeds[i] = Particle(positions[i], i);
  filter::flow::PathParticle filter;
  filter.SetActiveField("U");
  filter.SetSolverRK4();
  filter.SetStepSize(stepSize);
  filter.SetNumberOfSteps(stepCount);
  filter.SetSeeds(seeds, CopyFlag::Off);
  // From 0, since its times are floats, and a step that rounds past the interval's end is refused.
  filter.SetPreviousTime(0);
  filter.SetNextTime(stepSize * static_cast<float>(stepCount));
  filter.SetNextDataSet(DataSetOf(steps[1]));
  cont::ArrayHandleBasic<Vec3f> ends;
  filter.Execute(DataSetOf(steps[0])).GetCoordinateSystem().GetData().AsArrayHandle(ends);
  std::copy_n(ends.GetReadPointer(), ends.GetNumberOfValues(), positions);
  return ends.GetNumberOfValues();
}
