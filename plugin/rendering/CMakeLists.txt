vtk_module_add_module(Kineflow::Rendering
  FORCE_STATIC
  CLASSES vtkKineflowParticlesRepresentation vtkKineflowPlaybackRepresentation vtkKineflowRepresentation
  SOURCES ColorTable.cxx ControlBuffers.cxx ControlStream.cxx Deformation.cxx GraphicsBuffer.cxx
    ParticleMapper.cxx PlaybackAct.cxx PlaybackMapper.cxx PlaybackShaders.cxx sieve.c)
vtk_module_link(Kineflow::Rendering PRIVATE kineflow_core kineflow_cuda)
