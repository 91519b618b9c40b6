"""Kineflow's side of bench_sweep.py. Each job prepares its input, and returns the work to time."""

from memory_series import make_cloud
from paraview import simple
from series_tools import series_source
from sweep_inputs import STEP, sway, swirl, write_tetgen
from sweep_work import Work
from tracing import make_tracer, source_of

RADIUS = 3**0.5 / 500  # Kineflow's default in this box
SAME_STEPS = {"Integrator": "RK4", "StepControl": "Fixed", "StepSize": STEP}


def updating(proxy, times, series=None, files=(), port=0):
    """The series feeds the algorithm directly, as it does a peer's."""
    algorithm = proxy.GetClientSideObject()
    if series:
        algorithm.SetInputConnection(port, series.GetOutputPort())
    return Work(algorithm.UpdateTimeStep, times, algorithm, series, files, proxy)


def trace(case, _folder):
    flow, series = series_source(*case.series(swirl))
    tracer = make_tracer(flow, case.seed_points(), **(SAME_STEPS | case.properties))
    return updating(tracer, case.frame_times, series)


def emit(case, _folder):
    flow, series = series_source(*case.series(swirl))
    tracer = simple.KineflowParticleTracer(Input=flow, Emitter="Sphere")
    tracer.Emitter.Center, tracer.Emitter.Radius = [0, 0, 0], case.spread
    tracer.Emitter.Count = case.seeds
    return updating(tracer, [0], series)


def weave(case, _folder):
    flow, series = series_source(*case.series(swirl))
    rake = simple.Line(Point1=[0.1, 0, -0.4], Point2=[0.4, 0, 0.4], Resolution=case.seeds - 1)
    tracer = simple.KineflowParticleTracer(Input=flow, SeedSource=rake, **case.properties)
    return updating(tracer, case.frame_times, series)


def ftle(case, _folder):
    flow, series = series_source(*case.series(swirl))
    grid = 3 * [round(case.seeds ** (1 / 3))]
    field = simple.KineflowFTLE(Input=flow, IntegrationTime=case.times[-1], Dimensions=grid)
    return updating(field, [0], series)


def traced(case):
    """The frames of a trace, held in memory, so that the tracer's time is left out."""
    work, frames = trace(case, None), []
    for time in work.times:
        work.advance(time)
        frames.append(work.algorithm.GetOutputDataObject(0).NewInstance())
        frames[-1].DeepCopy(work.algorithm.GetOutputDataObject(0))
    return work.times, frames


def compare(case, _folder):
    frames = traced(case)
    (first, series), (second, _) = series_source(*frames), series_source(*frames)
    return updating(simple.KineflowCompareTraces(Input=first, Reference=second), [0], series)


def map_to_seeds(case, _folder):
    particles, series = series_source(*traced(case))
    seeds = source_of(make_cloud(case.seed_points()))
    return updating(
        simple.KineflowMapToSeeds(Input=particles, SeedSource=seeds), series.times, series, port=1
    )


def decimate(case, _folder):
    flow, series = series_source(*case.series(swirl))
    return updating(simple.KineflowDecimateTetrahedra(Input=flow, **case.properties), [0], series)


def read_tetgen(case, folder):
    write_tetgen(case, folder / "mesh")
    files = [folder / "mesh.node", folder / "mesh.ele"]
    return updating(simple.KineflowTetGenReader(FileNames=[str(files[0])]), [0], files=files)


def make_flow(case, _folder):
    size = {"Resolution": round((case.cells / 12) ** (1 / 3)), "NumberOfSteps": case.steps}
    source = simple.KineflowSyntheticFlow(**size, **case.properties)
    return updating(source, list(source.TimestepValues))


def make_structure(case, _folder):
    source = simple.KineflowSyntheticStructure(NumberOfPoints=case.cells, NumberOfSteps=case.steps)
    return updating(source, list(source.TimestepValues))


def reduce(case, _folder):
    structure, series = series_source(*case.series(sway))
    return updating(simple.KineflowKeyFrameReducer(Input=structure, **case.properties), [0], series)


def interpolate(case, _folder):
    structure, series = series_source(*case.series(sway))
    return updating(simple.KineflowBSplineInterpolator(Input=structure), case.frame_times, series)


def write_model(case, folder):
    (structure, series), path = series_source(*case.series(sway)), folder / "model.kfm"
    writer = simple.KineflowModelWriter(Input=structure, FileName=str(path))
    writer.GetClientSideObject().SetInputConnection(series.GetOutputPort())
    return Work(lambda _: writer.UpdatePipeline(), [0], None, series, [path])


def read_model(case, folder):
    writing = write_model(case, folder)
    writing.advance(0)
    reader = simple.KineflowModelReader(FileName=str(writing.files[0]))
    return updating(reader, case.times, files=writing.files)


def drawing(work, port=0, **properties):
    """Each frame is drawn too, after one that compiles the shaders."""
    simple._DisableFirstRenderCameraReset()
    view = simple.GetActiveViewOrCreate("RenderView")
    view.ViewSize, view.CameraPosition, view.CameraFocalPoint = (
        [1200, 900],
        [1.2, -2.4, 1.2],
        [0, 0, 0],
    )
    simple.Show(simple.OutputPort(work.proxy, port), view, **properties)

    def draw(time):
        view.ViewTime = time
        simple.Render(view)
        view.SMProxy.GetRenderWindow().WaitForCompletion()

    draw(work.times[0])
    work.advance, work.times, work.proxy = draw, work.times[1:], None
    return work


def play(case, folder):
    return drawing(interpolate(case, folder), port=1)


def play_as_peer(case, _folder):
    structure, series = series_source(*case.series(sway))
    frames = updating(simple.TemporalInterpolator(Input=structure), case.frame_times, series)
    return drawing(frames, Representation="Surface")


def draw_particles(case, _folder, **look):
    particles, series = series_source(*traced(case))
    look = look or {"Representation": "Kineflow Particles", "ParticleRadius": RADIUS}
    return drawing(updating(particles, series.times, series), **look)


def draw_particles_as_peer(case, folder):
    return draw_particles(case, folder, Representation="Point Gaussian", GaussianRadius=RADIUS)
