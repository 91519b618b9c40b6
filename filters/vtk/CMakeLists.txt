vtk_module_add_module(Kineflow::Filters
  FORCE_STATIC
  CLASSES vtkKineflowBSplineInterpolator vtkKineflowEmitter vtkKineflowKeyFrameReducer vtkKineflowParticleTracer
    vtkKineflowSyntheticFlow vtkKineflowSyntheticStructure
  SOURCES ActHistory.cxx DevicePoints.cxx Dissection.cxx ExposedSurface.cxx PlaybackModel.cxx
    FlowCache.cxx FlowInput.cxx InputSeries.cxx LentArrays.cxx MeshIdentity.cxx
    ParticleOutput.cxx Reduction.cxx Resources.cxx Seeding.cxx Skeletons.cxx SplineSession.cxx TraceSession.cxx
    Upstream.cxx VelocityChoice.cxx)
vtk_module_link(Kineflow::Filters PRIVATE kineflow_core kineflow_cuda)
