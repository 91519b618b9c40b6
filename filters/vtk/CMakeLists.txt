vtk_module_add_module(Kineflow::Filters
  FORCE_STATIC
  CLASSES vtkKineflowParticleTracer vtkKineflowSyntheticFlow
  SOURCES FlowCache.cxx FlowInput.cxx LentArrays.cxx ParticleOutput.cxx TraceSession.cxx
    Upstream.cxx VelocityChoice.cxx)
vtk_module_link(Kineflow::Filters PRIVATE kineflow_core kineflow_cuda)
